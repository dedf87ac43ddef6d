"""Finding the documents of a folder that repeat each other, and those that one document repeats."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from zhangfa.analyses.compare.passages import matching_passages
from zhangfa.analyses.duplicates.candidates import candidates_for
from zhangfa.analyses.duplicates.index import Entry, Index, open_index
from zhangfa.analyses.duplicates.pairs import Shares, confirm, find_candidates, linked
from zhangfa.analyses.duplicates.prints import print_of
from zhangfa.analyses.duplicates.recurring import recurring_hashes, without_recurring
from zhangfa.analyses.duplicates.settings import LEAST_SHARED
from zhangfa.analyses.text.progress import Progress, silent
from zhangfa.analyses.text.prose import Prose
from zhangfa.api.learning import Workspace
from zhangfa.api.library import Library
from zhangfa.batch.inputs import is_folder
from zhangfa.messages import Refusal, Wording
from zhangfa.plaintext import is_text, text_lines
from zhangfa.word import read_document
from zhangfa.word.container import read_source

_COMPARING = Wording("comparing", "比对")
_MOST_ALIASES = 16
"""Where two texts have more pairs of files than this, one pair stands for all."""
_MOST_READ, _MOST_COMPARED, _MOST_MATCHES = 12, 6, 20
"""What checking one document may cost."""
Sameness = Literal["file", "text", "prose"]


class Duplicate(NamedTuple):
    a: Path
    b: Path
    shared: Shares
    """The matched share of each."""
    identical: bool
    """Whether the title and prose are the same, letter for letter."""


class Group(NamedTuple):
    files: tuple[Path, ...]
    pairs: tuple[Duplicate, ...]
    """Enough to link all the files; in a large group, not every pair."""


@dataclass(frozen=True, slots=True)
class Duplicates:
    documents: int
    read: int
    """How many were new or changed."""
    groups: tuple[Group, ...]
    failures: Mapping[Path, Refusal]


def find_duplicates(
    folder: Path | Sequence[Path],
    workspace: Workspace | None = None,
    *,
    least_shared: float = LEAST_SHARED,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Duplicates:
    """Updates the index first. Two documents match if `least_shared` of either is found in the other."""
    folders = _by_real_path([folder] if isinstance(folder, Path) else folder)
    workspace = workspace or Workspace()
    with open_index(workspace.index) as index, ExitStack() as stack:
        libraries = {
            real: stack.enter_context(closing(Library(real, index, workspace.model(), jobs)))
            for real in folders
        }
        entries = _once_each(entry for library in libraries.values() for entry in library.update(progress))
        matches = _matching_texts(entries, libraries, index, least_shared, progress)
    failures = {
        folders[real] / name: refusal
        for real, library in libraries.items()
        for name, refusal in sorted(library.failures.items())
    }
    read = sum(library.read for library in libraries.values())
    return Duplicates(len(entries), read, _groups(folders, entries, matches), failures)


def _by_real_path(folders: Sequence[Path]) -> dict[Path, Path]:
    if missing := next((folder for folder in folders if not is_folder(folder)), None):
        raise Refusal("not_a_folder", f"There is no folder {missing}.", f"文件夹 {missing} 不存在。")
    return {_real(folder): folder for folder in folders}


def _once_each(entries: Iterable[Entry]) -> list[Entry]:
    """A file that a link or a second folder leads to again is no copy: deleting either would lose it."""
    by_file: dict[Path, Entry] = {}
    for entry in entries:
        by_file.setdefault(_real(entry.folder / entry.name), entry)
    return list(by_file.values())


def sameness(pair: Duplicate) -> Sameness | None:
    """How far a pair with identical prose is the same. Someone may be about to delete one of the two."""
    if not pair.identical:
        return None
    with suppress(OSError, Refusal):
        if filecmp.cmp(pair.a, pair.b, shallow=False):
            return "file"
        if _all_text(pair.a) == _all_text(pair.b):
            return "text"
    return "prose"


def _all_text(file: Path) -> list[str]:
    if is_text(data := read_source(file), file.name):
        lines = text_lines(data)
    else:
        document = read_document(data)
        parts = (document.paragraphs, *(story.paragraphs for story in document.stories))
        lines = [paragraph.text for part in parts for paragraph in part]
    return [words for line in lines if (words := "".join(line.split()))]


def indexed_folders(workspace: Workspace | None = None) -> dict[Path, int]:
    """With the number of documents in each."""
    if not (file := (workspace or Workspace()).index).exists():
        return {}
    with open_index(file) as index:
        return index.folders()


def forget_folder(folder: Path, workspace: Workspace | None = None) -> int:
    """Gives the number of documents dropped from the index. The folder itself may be gone."""
    workspace, real = workspace or Workspace(), _real(folder)
    if real not in indexed_folders(workspace):
        raise Refusal("not_indexed", f"{folder} is not in the index.", f"索引中没有 {folder}。")
    with open_index(workspace.index) as index:
        index.remove(real, names := index.stamps(real))
    return len(names)


def find_in_library(prose: Prose, workspace: Workspace, *, own: str | Path = "") -> dict[str, Any]:
    """The indexed files that the document repeats or is repeated in, the closest first.

    `own` is its full path, which is left out. A name would not do: a resubmission may well keep it.
    `shared` is the document's share, then the file's.
    """
    entries: list[Entry] = []
    if (file := workspace.index).exists():
        with open_index(file) as index:
            entries = index.entries()
    files = {entry.folder / entry.name: entry for entry in entries}  # a folder may lie within another
    itself = _spelling(_real(own) if isinstance(own, Path) else own)
    others = {path: entry for path, entry in files.items() if _spelling(path) != itself}
    matches = sorted(_library_matches(prose, others, workspace), key=lambda match: -sum(match["shared"]))
    return {
        "libraries": len({entry.folder for entry in entries}),
        "documents": len(files),
        "matches": matches[:_MOST_MATCHES],
    }


def _library_matches(
    prose: Prose, files: Mapping[Path, Entry], workspace: Workspace
) -> Iterator[dict[str, Any]]:
    from zhangfa.api.comparing import profile, same_chances  # these bring torch
    from zhangfa.api.prose import read_prose

    paths: defaultdict[bytes, list[Path]] = defaultdict(list)
    for path, entry in files.items():
        paths[entry.print.text].append(path)
    copies = list(paths.values())
    sketches = [files[same[0]].print.sketch for same in copies]
    recurring, mine = recurring_hashes(sketches), print_of(prose)
    prose, compared = without_recurring(prose, recurring), 0
    profiled = cache(lambda: profile(prose))
    for at in candidates_for(mine.sketch, sketches, recurring, LEAST_SHARED)[:_MOST_READ]:
        present = list(islice(filter(os.path.isfile, copies[at]), _MOST_MATCHES))
        if not present or compared == _MOST_COMPARED:
            continue
        try:
            other = read_prose(present[0], role_model=workspace.model())
        except Refusal:
            continue  # the next update reports it
        identical = print_of(other).text == mine.text
        other = without_recurring(other, recurring)
        if max(shared := matching_passages(prose, other).shared) >= LEAST_SHARED:
            chance, compared = same_chances(profiled(), other)[0], compared + 1
            record = {"same_project": round(chance, 3), "shared": [round(share, 3) for share in shared]}
            yield from ({"file": str(path), **record, "identical": identical} for path in present)


def _spelling(path: str | Path) -> str:
    """Only spelt alike, never opened: a client may have sent it. Word for Mac gives a URL."""
    path = unquote(str(path).removeprefix("file://")) if str(path).startswith("file://") else path
    return os.path.normcase(os.path.normpath(path))


def _matching_texts(
    entries: Sequence[Entry],
    libraries: Mapping[Path, Library],
    index: Index,
    least_shared: float,
    progress: Progress,
) -> dict[tuple[bytes, bytes], Shares]:
    first = {entry.print.text: entry for entry in reversed(entries)}
    sketches = {text: entry.print.sketch for text, entry in first.items()}
    candidates, recurring = find_candidates(sketches, least_shared)
    verdicts = index.verdicts()
    new, done = [candidate for candidate in candidates if candidate not in verdicts], 0

    def read(texts: Collection[bytes]) -> dict[bytes, Prose]:
        found: dict[bytes, Prose] = {}
        for real, library in libraries.items():
            found |= library.texts([first[text] for text in texts if first[text].folder == real])
        return found

    for batch in confirm(new, recurring, read):
        index.add_verdicts(batch)
        verdicts |= batch
        progress(_COMPARING, done := done + len(batch), len(new))
    shares = {(one.a, one.b): verdicts[one] for one in candidates if one in verdicts}
    return {texts: shared for texts, shared in shares.items() if max(shared) >= least_shared}


def _groups(
    folders: Mapping[Path, Path], entries: Sequence[Entry], matches: Mapping[tuple[bytes, bytes], Shares]
) -> tuple[Group, ...]:
    places: defaultdict[bytes, list[int]] = defaultdict(list)
    for at, entry in enumerate(entries):
        places[entry.print.text].append(at)
    links = {(first, other): (1.0, 1.0) for first, *others in places.values() for other in others}
    for (a, b), (of_a, of_b) in matches.items():
        most = None if len(places[a]) * len(places[b]) <= _MOST_ALIASES else 1
        for x, y in product(places[a][:most], places[b][:most]):
            links[min(x, y), max(x, y)] = (of_a, of_b) if x < y else (of_b, of_a)
    group_of, paths = linked(links), [folders[entry.folder] / entry.name for entry in entries]
    pairs: defaultdict[int, list[Duplicate]] = defaultdict(list)
    for (x, y), shared in sorted(links.items()):
        identical = entries[x].print.text == entries[y].print.text
        pairs[group_of[x]].append(Duplicate(paths[x], paths[y], shared, identical))
    return tuple(
        Group(tuple(sorted({file for pair in group for file in (pair.a, pair.b)})), tuple(group))
        for group in pairs.values()
    )


def _real(folder: Path) -> Path:
    return Path(os.path.realpath(folder))
