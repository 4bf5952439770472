"""What learning platforms give and take: downloads, identifiers and gradebooks.

To add a platform, write a subclass of `Platform` in a file of its own, and list it here. None was
tried on a live platform, so each file says where its facts come from.
"""

import re

from cartlab_grader.platforms.blackboard import Blackboard
from cartlab_grader.platforms.brightspace import Brightspace
from cartlab_grader.platforms.canvas import Canvas
from cartlab_grader.platforms.gradescope import INDEX, Gradescope
from cartlab_grader.platforms.moodle import Moodle
from cartlab_grader.platforms.platform import Fields, Platform

# The first that fits is taken, and Canvas's names are the least distinctive.
PLATFORMS = (Moodle(), Brightspace(), Blackboard(), Gradescope(), Canvas())
INDEX_FILES = ("index.html", INDEX)


def platform_of(name: str) -> tuple[Platform, Fields] | None:
    """Return the platform that gave a file or folder this name, and what the name says."""
    for platform in PLATFORMS:
        for pattern in platform.files:
            if match := re.fullmatch(pattern, name):
                return platform, match.groupdict("")
    return None
