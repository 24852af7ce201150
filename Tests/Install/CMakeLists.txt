# The product as installed.
