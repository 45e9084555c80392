"""What Minutary is compared with, each doing the same job in its own usual way."""
