"""Download sets of photographs, after showing their terms."""

import argparse
import sys

from course_lib.data.downloads import ARCHIVES, DownloadError, fetch, find_photographs


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=list(ARCHIVES), type=str.lower)
    parser.add_argument("--yes", action="store_true", help="accept the terms without being asked")
    options = parser.parse_args(arguments)
    for name in options.names:
        archive = ARCHIVES[name]
        print(f"{archive.title} ({archive.megabytes} MB)\nTerms: {archive.terms}")
        try:
            agreed = (
                options.yes or find_photographs(name) or input("Accept and fetch? [y/N] ").lower()[:1] == "y"
            )
            if not agreed:
                sys.exit(f"{name} was not fetched.")
            print(f"{name} is at {fetch(name)}")
        except EOFError:
            sys.exit("Nobody answered. To accept the terms from a script, add --yes.")
        except DownloadError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
