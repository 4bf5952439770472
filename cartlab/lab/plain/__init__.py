"""The part of the lab that also runs in the web page. It imports only the standard library."""
