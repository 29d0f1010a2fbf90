"""One sentence on what the rows of `compare` support."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

_MOST_NAMED = 6


def verdict(table: "pa.Table", confidence: float) -> str:
    rows, level = table.to_pylist(), f"At {confidence * 100:.10g}% confidence"
    if all(min(row["witnesses"], row["reference_witnesses"]) < 2 for row in rows):
        return "The data cannot tell, as one side has fewer than two witnesses."
    higher = [row for row in rows if row["supported"] and _is_higher(row)]
    lower = [row for row in rows if row["supported"] and not _is_higher(row)]
    unsure = [row for row in rows if not row["supported"]]
    findings = [_finding(some, side) for some, side in ((higher, "target"), (lower, "reference")) if some]
    if unsure:
        findings.append(f"the data cannot tell which side has more of {_listed(unsure, 'or')}")
    return f"{level}, {'; '.join(findings)}."


def _is_higher(row: dict[str, Any]) -> bool:
    return bool(row["ratio"] > 1 if "ratio" in row else row["difference"] > 0)


def _finding(rows: list[dict[str, Any]], side: str) -> str:
    row, names = rows[0], _listed(rows, "and")
    if "ratio" not in row:
        if len(rows) > 1:
            return f"the shares of {names} are higher in the {side}"
        points = _rounded_down(100 * min(abs(row["difference_lower"]), abs(row["difference_upper"])))
        return f"the share of {names} is {f'at least {points:g} points ' if points else ''}higher in the {side}"
    if len(rows) > 1:
        return f"{names} are more frequent in the {side}"
    times = _rounded_down(max(row["ratio_lower"], 1 / row["ratio_upper"]))
    return f"{names} is {f'at least {times:g} times as' if times > 1 else 'more'} frequent in the {side}"


def _rounded_down(bound: float) -> float:
    return int(bound * 100) / 100


def _listed(rows: list[dict[str, Any]], conjunction: str) -> str:
    names = [f"“{row['item']}”" for row in rows]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
