# The site, the lectures and the exam papers all take the title from here.
title: Classifiers and CART
logo: tools/site/static/logo.svg

# The book sits at the root of the repository, and Sphinx would otherwise walk through all of it.
# "homework" holds the solutions. The student copies are in chapters/homework.
exclude_patterns: [".*", "**/.*", node_modules, homework, chapters/lectures]

execute:
  # tools/site/runs.py runs the notebooks instead, several at a time.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [dollarmath, linkify]

html:
  favicon: tools/site/static/favicon.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    tools.site.cover: .
    tools.site.downloads: .
    tools.site.extras: .
    tools.site.lab: .
    tools.site.lectures: .
    tools.site.notebooks: .
    tools.site.search: .
    tools.site.source: .
    tools.site.weight: .
    tools.site.title: .
    tools.site.wrapping: .
    practice.page.extension: .
  recursive_update: true
  config:
    # Jupyter Book's own list, less Thebe and the others that fetch from the network or go unused.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx.ext.autodoc
      # It writes .nojekyll. Without that, a site published from a branch loses its _static folder.
      - sphinx.ext.githubpages
      - sphinx.ext.mathjax
      - sphinx.ext.viewcode
      - sphinx-mathjax-offline
      - tools.site.cover
      - tools.site.downloads
      - tools.site.extras
      - tools.site.lab
      - tools.site.lectures
      - tools.site.notebooks
      - tools.site.search
      - tools.site.source
      - tools.site.weight
      - tools.site.title
      - tools.site.wrapping
      - practice.page.extension
    # Only the chapters and the appendix are pages, whatever else lies in the checkout.
    include_patterns: ["chapters/**"]
    language: en
    html_static_path: [tools/site/static]
    html_css_files: [book.css, cells.css, extras.css, icons.css, screens.css, print.css]
    html_js_files:
      - [enlarge.js, {defer: defer}]
      - [place.js, {defer: defer}]
      - [print.js, {defer: defer}]
      - [sideways.js, {defer: defer}]
      - [theme-fixes.js, {defer: defer}]
    # Sphinx would make each figure a link to its file, and enlarge.js would then leave it alone.
    html_scaled_image_link: false
    html_show_copyright: false
    html_use_index: false
    html_domain_indices: false
    html_context:
      default_mode: auto
    html_theme_options:
      logo:
        alt_text: A small decision tree
      # Without this the theme has two search boxes, and its phone menu does not open.
      navbar_persistent: []
      footer_content_items: []
      use_fullscreen_button: false
      # It floats over the page, and on a phone it covers the axes of figures.
      back_to_top_button: false
      toc_title: On this page
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: github-dark
    myst_heading_anchors: 3
    # Otherwise "model.fit" or "chapter.py" would be taken for a web address.
    myst_linkify_fuzzy_links: false
    # The site has no kernel: show an explorer's stored frames, and load no widget scripts from a CDN.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    default_role: literal
    add_module_names: true
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    toc_object_entries_show_parents: hide
