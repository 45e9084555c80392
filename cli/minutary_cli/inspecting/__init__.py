"""What `minutary status` and `minutary task` find, and how they show it."""
