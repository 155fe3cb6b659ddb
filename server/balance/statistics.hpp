#pragma once

#include <cstddef>
#include <span>
#include <vector>

// Floating point is safe here, because nothing in a fight depends on these figures.

namespace skerry::balance {

/// A figure with its 95% confidence interval. Any of the three may be infinite.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// Wilson's score interval, which stays sound when the share is 0 or 1.
Estimate estimate_share(std::size_t successes, std::size_t count);

/// Student's t interval. A single value gives no bounds.
Estimate estimate_mean(std::span<const double> values);

/// The interval between two order statistics, which assumes nothing of the distribution. So a value that is
/// known only to be larger than all the rest may be given as infinity.
Estimate estimate_median(std::vector<double> values);

/// The two-sided p-value of the paired permutation test: the chance of a sum at least this far from zero if
/// each difference were as likely to have the other sign. On differences of 1 and -1 it is the sign test.
double sign_flip_p(std::span<const double> differences);

/// Holm's correction. If every result below 0.05 is called real, the chance of any false call is at most 5%,
/// however the tests depend on each other.
std::vector<double> holm_adjusted(std::span<const double> p_values);

} // namespace skerry::balance
