"""Writes knot.wav: ten seconds of a turning knot, for an oscilloscope."""

import math
import struct
import wave

RATE = 48_000

with wave.open("knot.wav", "wb") as sound:
    sound.setparams((2, 2, RATE, 0, "NONE", ""))
    for sample in range(10 * RATE):
        time = sample / RATE
        angle = math.tau * 60 * time
        radius = 0.6 + 0.28 * math.cos(7 * angle + time)
        x, y = radius * math.cos(3 * angle), radius * math.sin(3 * angle)
        depth = 0.28 * math.sin(7 * angle + time)
        tilt = 0.9 * math.sin(0.6 * time)
        height = y * math.cos(tilt) + depth * math.sin(tilt)
        sound.writeframesraw(struct.pack("<2h", int(32767 * x), int(32767 * height)))
