"""Write a rendered set as PNG files, one folder for each person, with a table of what each shows."""

import argparse
from pathlib import Path

from PIL import Image

from course_lib import load_faces
from course_lib.data.studio.sets import STUDIO_SETS


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=list(STUDIO_SETS))
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--people", type=int, help="how many; default: as many as the lessons use")
    options = parser.parse_args(arguments)
    if options.folder.exists() and (options.folder.is_file() or any(options.folder.iterdir())):
        parser.error(f"{options.folder} is in use. Name a new or empty folder.")
    try:
        faces = load_faces(options.name, options.people)
    except ValueError as error:
        parser.error(str(error))
    for image, file in zip(faces.images, faces.info["file"], strict=True):
        (options.folder / file).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(options.folder / file, compress_level=1)
    faces.info.to_csv(options.folder / "info.csv", index=False)
    print(f"Wrote {faces} to {options.folder}")


if __name__ == "__main__":
    main()
