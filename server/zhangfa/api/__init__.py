"""The facade that the commands, the server and users' programs call."""
