"""Pictures and tables as lines of styled text, for the browser and the command line."""
