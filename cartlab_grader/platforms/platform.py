"""What each learning platform calls its files, and how its gradebook export is laid out.

None of this was tried on a live platform. Each row says where its facts come from.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    """One platform's rules. Each is a regular expression for a whole name, unless it says not."""

    name: str
    # A file or folder at the top of a download. Its groups are the student's `id` and `name`, the
    # `time` of the upload, `late`, and `upload`, which the name of a feedback file must repeat.
    files: tuple[str, ...]
    # The heading of the export's column that holds the `id`, and of another that marks its header.
    id_column: str
    sign: str
    # The heading of an assignment's column, perhaps with its `title` and its `total`.
    mark_column: str
    # A template for the name of a page in feedback.zip, if the platform takes such a zip.
    feedback: str = ""
    time_format: str = ""  # for strptime
    advice: str = ""  # printed with the files to upload


# canvas-lms: lib/content_zipper.rb, lib/gradebook_importer.rb, infer_comment_context_from_filename
CANVAS = Platform(
    "Canvas",
    files=(
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z\d]{5})_"
        r"(?:(?P<upload>\d+)_.+|(?:text|link)\.html)",
        r"(?P<name>[^/]*?)_(?P<late>LATE|late)_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_.+",
        r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_(?:text|link)\.html",
        r"(?P<name>[^/]*?)_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d{3,})_.+",
    ),
    id_column="ID",
    sign="Student|LastName",
    mark_column=r"(?P<title>.+) \(\d+\)",
    feedback="{name}_{id}_{upload}_feedback.html",
    advice="Canvas may give each page the name of the student's own notebook. Tell the class to "
    "change its ending to .html and open it in a browser.",
)
# moodle: mod/assign/feedback/offline/importgradeslib.php and feedback/file/importziplib.php
MOODLE = Platform(
    "Moodle",
    files=(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:(?P<upload>file_?)|.*)",),
    id_column="Identifier",
    sign="Grade",
    mark_column="Grade",
    feedback="{name}_{id}_assignsubmission_{upload}/feedback.html",
    advice="Upload gradebook.csv first, since Moodle skips a row that changed after the export.",
)
# The last three are as public scripts that read these platforms' files have them.
BLACKBOARD = Platform(
    "Blackboard",
    # The `id` is the assignment's title and the username, and either may hold underscores.
    files=(r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}).*",),
    id_column="Username",
    sign=r".*\|\d+|Last Access",
    mark_column=r"(?P<title>.+?)(?: \[[^\]\d]*(?P<total>[\d.,]+)?[^\]]*\])? ?\|\d+",
    time_format="%Y-%m-%d-%H-%M-%S",
)
BRIGHTSPACE = Platform(
    "Brightspace",
    files=(
        r"(?P<upload>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}.*?))(?: - .*)?",
    ),
    id_column="OrgDefinedId|Username",
    sign="End-of-Line Indicator|.* Points Grade.*",
    mark_column=r"(?P<title>.+) Points Grade(?: <.*?(?:MaxPoints:(?P<total>[\d.,]+).*)?>)?",
    feedback="{upload}/feedback.html",
    time_format="%b %d, %Y %I%M %p",
)
GRADESCOPE = Platform(
    "Gradescope",
    files=(r"submission_\d+",),  # its index file says whose each is
    id_column="SID|Email",
    sign="Total Score",
    mark_column="Total Score",
    advice="To get the marks into another platform, give that platform's export as --gradebook.",
)
PLATFORMS = (MOODLE, BRIGHTSPACE, BLACKBOARD, GRADESCOPE, CANVAS)

GRADESCOPE_INDEX = "submission_metadata.yml"
INDEX_FILES = ("index.html", GRADESCOPE_INDEX)

# Columns of any export: the names that a student has outside the platform, and a person's name.
PUBLIC_IDS = "SIS User ID|SIS Login ID|Username|Student ID|OrgDefinedId|SID|ID number|Email.*"
NAMES = "Student|Name|Full name|(First|Last) ?Name"
TOTALS = "Maximum grade|Max Points"


def platform_of(name: str) -> tuple[Platform, dict[str, str]] | None:
    """Return the platform that gave a file or folder this name, and what the name says."""
    for platform in PLATFORMS:
        for pattern in platform.files:
            if match := re.fullmatch(pattern, name):
                return platform, match.groupdict("")
    return None
