"""What keeps a service running and shows that it is: its loops and its health routes."""
