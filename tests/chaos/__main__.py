import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path

from tests.chaos.campaign import run_campaign

parser = argparse.ArgumentParser(prog="python -m tests.chaos")
parser.add_argument("--tasks", type=int, default=2000)
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
folder = Path(tempfile.mkdtemp(prefix="minutary-chaos-"))
print(f"If a promise is broken, the logs stay in {folder}")
run_campaign(folder, **vars(parser.parse_args()), report=partial(print, flush=True))
shutil.rmtree(folder)
