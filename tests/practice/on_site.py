"""The questions that the website shows, drawn once for all the tests."""

from practice.bank.drills import SITE_SEED, all_drills

DRILLS = all_drills()
ON_SITE = {drill.name: drill.variants(SITE_SEED) for drill in DRILLS}
QUESTIONS = [question for questions in ON_SITE.values() for question in questions]
