"""Templates, and the extracts, blocks and protocols that are made from them."""
