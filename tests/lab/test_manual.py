import re
from pathlib import Path


def test_the_examples_in_the_manual_run():
    manual = (Path(__file__).parents[2] / "docs" / "lab.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert names["pair"].a.position == names["pair"].parting + 1
