"""What keeps child processes and temporary files from outliving the process that made them."""
