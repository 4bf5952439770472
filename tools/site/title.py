"""A Sphinx extension that takes the course's title from `title` in _config.yml to the site."""

from sphinx.application import Sphinx
from sphinx.config import Config


def name_the_logo(app: Sphinx, config: Config) -> None:
    config.html_theme_options["logo"]["text"] = config.html_title


def name_the_first_page(app: Sphinx, docname: str, text: list[str]) -> None:
    if docname == "chapters/welcome":
        _, _, rest = text[0].partition("\n")
        text[0] = f"# {app.config.html_title}\n{rest}"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", name_the_logo)
    app.connect("source-read", name_the_first_page)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
