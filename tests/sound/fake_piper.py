"""Stands in for the packages piper-tts and onnxruntime, which are too large for the tests."""

import json

CONFIG = json.dumps({"espeak": {"voice": "en-us"}})
MODEL = "a voice " * 40_000
FILES = {
    "onnxruntime.py": """
import os
from pathlib import Path
from types import SimpleNamespace

assert os.environ.get("ORT_DISABLE_TELEMETRY") == "1", "The real one would now report to its makers."
GraphOptimizationLevel = SimpleNamespace(ORT_DISABLE_ALL=0)

class SessionOptions:
    def add_session_config_entry(self, key, value):
        pass

def InferenceSession(model, options, providers):
    if not Path(model).read_text().startswith("a voice"):
        raise ValueError("not a model")
    return Path(model)
""",
    # It notes each clause that it says, and is stuck for as long as there is a file called `stuck`.
    "piper.py": """
import time
from types import SimpleNamespace as SynthesisConfig

PiperConfig = SynthesisConfig(from_dict=lambda _: SynthesisConfig(length_scale=1.0))

class PiperVoice(SynthesisConfig):
    def synthesize(self, text, config):
        with open(self.session.with_name("said"), "a", encoding="utf-8") as said:
            said.write(text + "\\n")
        while self.session.with_name("stuck").exists():
            time.sleep(0.01)
        hum = b"\\0\\x10" * int(16000 * config.length_scale)
        yield SynthesisConfig(sample_rate=16000, audio_int16_bytes=hum)
""",
}


def install(folder):
    """Puts Piper and a voice into a folder, and gives the voice's file."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (FILES | {"voice.onnx": MODEL, "voice.onnx.json": CONFIG}).items():
        (folder / name).write_text(text)
    return folder / "voice.onnx"
