"""What people see and type: the command, the console, the window and the browser."""
