"""Reading cards as people type them. `tokens` cuts up the text, and `grammar` accounts for every token."""
