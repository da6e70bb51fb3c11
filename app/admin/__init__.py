"""Changes to a company's set-up, as the command line and the console both make them."""
