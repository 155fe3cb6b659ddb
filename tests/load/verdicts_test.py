"""Checks the arithmetic on which the benchmark's figures and the soak's verdict rest."""

import unittest

from bench import p99_bucket, percentile
from rig import MEGABYTE
from soak import is_flat


class Verdicts(unittest.TestCase):
    def test_a_percentile_is_one_of_the_values(self):
        self.assertEqual(percentile(range(1800, 0, -1), 99), 1782)
        self.assertEqual(percentile([7], 99), 7)

    def test_a_histogram_gives_both_bounds_of_the_percentile(self):
        def bucket_with(*counts):
            names = (f'tick_duration_seconds_bucket{{le="{bound}"}}' for bound in ("0.02", "0.05", "+Inf"))
            return p99_bucket({**dict(zip(names, counts, strict=True)), "tick_duration_seconds_count": 100})

        self.assertEqual(bucket_with(98, 99, 100), "20 to 50")
        self.assertEqual(bucket_with(98, 98, 100), "over 50")

    def test_memory_that_settles_is_flat_despite_its_peaks(self):
        settled = [min(200 + second, 400) + (50 if second % 20 == 0 else 0) for second in range(7200)]
        self.assertTrue(is_flat([sample * MEGABYTE for sample in settled]))

    def test_a_leak_of_150_bytes_a_tick_is_not_flat_over_two_hours(self):
        self.assertFalse(is_flat([400 * MEGABYTE + 150 * 30 * second for second in range(7200)]))


if __name__ == "__main__":
    unittest.main()
