import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.pi import boot_files
from companion.pi.models import find_model
from tests.pi.fake_pi import CONFIG, MODELS, FakePi

STEADY = "core_freq=500\ncore_freq_min=500\n"
UNSTEADY_PI_4 = {
    "nothing": "dtparam=spi=on\n",
    "no minimum": "core_freq=500\n",
    "commented out": "core_freq=500\n#core_freq_min=500\n",
    "under pi3": f"[pi3]\n{STEADY}",
    "under pi3, then all": f"[pi3]\n{STEADY}[all]\n",
    "under cm4": f"[cm4]\n{STEADY}",
    "under none": f"[none]\n[pi4]\n{STEADY}",
    "for one monitor": f"[EDID=ABC]\n[pi4]\n{STEADY}",
    "overruled": f"{STEADY}core_freq_min=200\n",
    "overruled for one pin": f"{STEADY}[gpio4=1]\ncore_freq_min=200\n",
    "overclocked": f"{STEADY}core_freq=600\n",
    "4K at 60 Hz": f"{STEADY}hdmi_enable_4kp60=1\n",
    "not a number": "core_freq_min=fast\n",
    "includes itself": "include config.txt\n",
}


@pytest.mark.parametrize("config", UNSTEADY_PI_4.values(), ids=UNSTEADY_PI_4)
def test_the_doctor_names_the_lines_that_keep_a_pi_4_from_going_white(table, capsys, config):
    table.put(CONFIG, config)
    assert table.doctor() == 1
    advice = capsys.readouterr().out.partition("FAULT  Core clock")[2].partition("then: sudo reboot")[0]
    assert f"at the end of {CONFIG}" in advice
    lines = [line.strip() for line in advice.splitlines()[2:]]
    assert lines[:3] == ["[all]", "core_freq=500", "core_freq_min=500"]
    table.put(CONFIG, config + "\n".join(lines))
    assert table.doctor() == 0


@pytest.mark.parametrize(
    ("model", "config", "swing"),
    [
        ("pi4", "", (200, 500)),
        ("pi4", STEADY, None),
        ("pi4", f"[pi3]\n[pi4]\n{STEADY}".replace("\n", "\r\n"), None),
        ("pi4", "core_freq_min=500\n[pi5]\ncore_freq_min=200\n", None),
        ("pi4", "force_turbo=1\n", None),
        ("pi4", "include extra.txt\n", None),
        ("pi4", "core_freq_min=500\ngpu_freq=600\n", (500, 600)),
        ("pi400", f"[pi4]\n{STEADY}", None),
        ("pi3", "", (250, 400)),
        ("pi3", "[pi3+]\ncore_freq=250\n", (250, 400)),
        ("pi3+", "[pi3]\ncore_freq=250\n", None),
        ("zero2", "[pi3]\ncore_freq=250\n", (250, 400)),
        ("zero2", "[pi0]\ncore_freq=250\n", None),
        ("zero2", "[pi0w]\ncore_freq=250\n", None),
        ("zero2", "core_freq=250\n[pi0w]\ncore_freq=400\n", (250, 400)),
        ("zero2", "core_freq_fixed=1\n", None),
        ("pi4", "core_freq_fixed=1\n", None),
        ("pi4", "core_freq_fixed=0\n", (200, 500)),
        ("pi5", "", None),
    ],
)
def test_the_clock_is_read_as_the_firmware_would(tmp_path, model, config, swing):
    pi = FakePi(tmp_path / "pi", model)
    pi.put(CONFIG, config)
    pi.put("/boot/firmware/extra.txt", STEADY)
    assert boot_files.clock_swing(pi.system, find_model(pi.system)) == swing


@pytest.mark.parametrize(
    ("config", "on"),
    [
        ("dtparam=spi=on", True),
        ("dtparam=i2c_arm=on,spi", True),
        ("#dtparam=spi=on", False),
        ("dtparam=spi=on\ndtparam=spi=off", False),
        ("[pi5]\ndtparam=spi=on", False),
    ],
)
def test_spi_on(pi, config, on):
    pi.put(CONFIG, config)
    assert boot_files.spi_is_on(pi.system, find_model(pi.system)) == on


@pytest.mark.parametrize("model", MODELS)
def test_our_block_wins_over_what_stood_before_on_every_model(tmp_path, model):
    pi = FakePi(tmp_path / "pi", model)
    pi.put(CONFIG, boot_files.with_block("dtparam=spi=off\ncore_freq=600\ncore_freq_min=100\n[none]"))
    found = find_model(pi.system)
    assert boot_files.spi_is_on(pi.system, found)
    assert boot_files.clock_swing(pi.system, found) is None


def test_a_file_saved_by_notepad_keeps_its_bytes(pi):
    config = "# caf\udce9\r\ngpu_mem=16\r\n"
    pi.put(CONFIG, config)
    pi.install()
    pi.put(CONFIG, pi.text(CONFIG).replace("\r", "").replace("\n", "\r\n"))
    pi.install("--remove")
    assert pi.text(CONFIG) == config


@given(st.lists(st.text(max_size=20), max_size=5))
def test_the_block_is_added_once_and_comes_out_whole(lines):
    config = "".join(f"{line}\n" for line in lines)
    added = boot_files.with_block(config)
    assert boot_files.with_block(added) == added
    assert boot_files.without_block(added) == config


@pytest.mark.parametrize("end", ["", "\n", "\r\n", " \n\n"])
def test_cmdline_stays_one_line(end):
    larger = boot_files.with_buffer_setting(f"rootwait{end}", "32768")
    assert larger == f"rootwait spidev.bufsiz=32768{end}"
    assert boot_files.with_buffer_setting(larger, None) == f"rootwait{end}"
