"""ZIP files and folders."""

import errno
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath, PurePosixPath
from typing import BinaryIO, NamedTuple

from ...common.errors import InvalidInput, TooLarge
from .extracted import Failure

MAX_UNPACKED_BYTES = 8 * 2**30
MAX_MEMBERS = 50_000
MAX_NESTING = 3

# What browsers call the folder beside a saved page, by the language they run in.
_PAGE_FOLDER_ENDINGS = ("_files", "-Dateien", "_fichiers", "_bestanden", "_archivos", "_file")
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml"}
_SYSTEM_NAMES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# What `zipfile` and its decompressors raise on damaged data.
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError, MemoryError),
)


class Member(NamedTuple):
    name: str  # its path within the ZIP, only ever shown
    path: Path  # holds it until the next member is asked for


def worth_reading(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """Leave out the folders of saved pages, and what operating systems and Office leave about."""
    page_folders = {
        name.with_name(name.stem + ending)
        for name in names
        if name.suffix.lower() in _PAGE_SUFFIXES
        for ending in _PAGE_FOLDER_ENDINGS
    }
    return [name for name in names if page_folders.isdisjoint(name.parents) and not _litter(name)]


def _litter(name: PurePath) -> bool:
    return any(
        part in _SYSTEM_NAMES or (part.startswith((".", "~$")) and part != "..")
        for part in name.parts
    )


def files_in(folder: Path) -> list[Path]:
    names = [
        PurePosixPath(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()
    ]
    return [folder / name for name in sorted(worth_reading(names))]


def zip_names(file: Path | BinaryIO) -> set[str]:
    """The names in a ZIP file, once it is known to unpack within the limits."""
    with _open(file) as archive:
        _Allowance().spend(archive)
        return set(archive.namelist())


def is_archive(path: Path) -> bool:
    """Whether this is a ZIP of files, as opposed to a document that is packed as one."""
    with path.open("rb") as file:
        if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return False
    return zip_names(path).isdisjoint({"[Content_Types].xml", "mimetype"})


def unpack(path: Path, scratch: Path) -> Iterator[Member | Failure]:
    """Write out the files of a ZIP one at a time, those of the ZIPs within it included."""
    return _unpack(path, scratch, "", 1, _Allowance())


class _Allowance:
    """Shared by nested archives. `zipfile` never yields more than a member's stated size."""

    def __init__(self) -> None:
        self.members = 0
        self.size = 0

    def spend(self, archive: zipfile.ZipFile) -> None:
        self.members += len(archive.filelist)
        self.size += sum(member.file_size for member in archive.filelist)
        if self.members > MAX_MEMBERS:
            raise TooLarge(f"The ZIP holds more than {MAX_MEMBERS:,} files. Split it.")
        if self.size > MAX_UNPACKED_BYTES:
            raise TooLarge(f"The file unpacks to more than {MAX_UNPACKED_BYTES >> 30} GiB.")


def _unpack(
    path: Path, scratch: Path, prefix: str, depth: int, allowance: _Allowance
) -> Iterator[Member | Failure]:
    if depth > MAX_NESTING:
        raise TooLarge(f"ZIP files are nested more than {MAX_NESTING} deep.")
    target = scratch / f"member-{depth}"  # never the member's own name, which may hold ".."
    with _open(path) as archive:
        allowance.spend(archive)
        for name, member in _members(archive):
            try:
                _extract(archive, member, target)
                if is_archive(target):
                    yield from _unpack(target, scratch, f"{prefix}{name}/", depth + 1, allowance)
                else:
                    yield Member(f"{prefix}{name}", target)
            except InvalidInput as error:
                yield Failure(f"{prefix}{name}", str(error))


def _members(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    files = [
        (PurePosixPath(member.filename.replace("\\", "/")), member)
        for member in archive.filelist
        if not member.filename.endswith(("/", "\\"))
    ]
    wanted = set(worth_reading([name for name, _ in files]))
    return [(name, member) for name, member in files if name in wanted]


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    if member.flag_bits & 1:
        raise InvalidInput("The ZIP needs a password. Unpack it and upload the files.")
    try:
        with archive.open(member) as packed, target.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    except ZIP_FAULTS as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # the disk's fault, where EINVAL is a damaged index's
        raise InvalidInput(f"The file can't be unpacked: {error}.") from error


def _open(file: Path | BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InvalidInput("The file is damaged or truncated: it has no ZIP index.") from error
