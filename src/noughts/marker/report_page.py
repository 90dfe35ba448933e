"""A student's report and code as one page that needs no other file, to hand back or to print."""

from html import escape

from noughts.common.text import printable
from noughts.marker.report import CAPTIONS, Heading, Paragraph, Passage, Picture, Report
from noughts.marker.submissions.roll import Entry

MOST_SHOWN = 200_000  # bytes of code
SIGNS = {True: "\N{CHECK MARK}", False: "\N{BALLOT X}", None: "?"}
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{name}</title>
<style>
body {{ max-width: 46em; margin: 1em auto; padding: 0 1em; font: 16px/1.4 system-ui, sans-serif }}
ul {{ padding: 0; list-style: none }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px }}
table {{ border-collapse: collapse; border-style: hidden; break-inside: avoid }}
td {{ width: 2.2em; height: 2.2em; border: 2px solid; text-align: center; font-weight: 700 }}
.True {{ color: #177a48 }} .False {{ color: #c22f3d }}
</style>
<h1>{name}: {heading}</h1>
<ul>{steps}</ul>
{passages}
{code}
</html>
"""


def numbered_code(entry: Entry) -> str:
    """Return the file that was marked, with its lines numbered. A notebook's are not worth it."""
    if not entry.submission or entry.submission.is_a_notebook:
        return ""
    try:
        with entry.submission.path.open("rb") as file:
            lines = file.read(MOST_SHOWN).splitlines()
    except OSError:  # which its report has said
        return ""
    texts = (line.decode("utf-8-sig", "replace").expandtabs(4) for line in lines)
    return "\n".join(f"{number:3}  {text}" for number, text in enumerate(texts, start=1))


def report_page(entry: Entry, report: Report) -> str:
    steps = (
        f'<li class="{report.steps[step]}">{SIGNS[report.steps[step]]} {CAPTIONS[step]}'
        for step in report.shown_steps
    )
    code = escape(numbered_code(entry))
    return PAGE.format(
        name=escape(printable(entry.title)),
        heading=report.heading,
        steps="".join(steps),
        passages="\n".join(map(_written, report.passages)),
        code=code and f'<h2>The program</h2><pre translate="no">{code}</pre>',
    )


def _written(passage: Passage) -> str:
    if isinstance(passage, Heading | Paragraph):
        tag = "h2" if isinstance(passage, Heading) else "p"
        return f"<{tag}>{escape(passage.text)}</{tag}>"
    if isinstance(passage, Picture):
        cells = [f"<td>{escape(cell.strip())}" for cell in passage.cells]
        rows = ("".join(["<tr>", *cells[start : start + 3]]) for start in (0, 3, 6))
        return f'<table translate="no">{"".join(rows)}</table>'
    return '<pre translate="no">{}</pre>'.format(escape("\n".join(passage.lines)))
