"""What stays the same while a page changes, and edits that can be made again or taken back."""
