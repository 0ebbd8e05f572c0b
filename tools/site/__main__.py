"""Build the browser edition of the lessons."""

import argparse
import sys
from pathlib import Path

from .build import build

parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
parser.add_argument("folder", type=Path, nargs="?", default=Path("site"), help="default: site")
parser.add_argument("--from", dest="masters", type=Path, help="a folder of your own masters")
parser.add_argument("--title", default="", help="the heading of the front page")
parser.add_argument("--with-solutions", action="store_true", help="publish the solved lessons too")
args = parser.parse_args()
try:
    build(args.folder, args.with_solutions, args.masters, args.title)
except ValueError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
print(f"To try it: python -m http.server --bind 127.0.0.1 --directory {args.folder}")
