"""The Sphinx extensions that _config.yml names, and the static files of the website."""
