"""The protocol-orchestrator: runs each task's saga and assembles the protocol."""
