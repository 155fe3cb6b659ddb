#include "server/balance/statistics.hpp"

#include "shared/core/errors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace skerry::balance {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double tail = 0.025;
constexpr double z = 1.959963984540054; ///< The normal distribution has `tail` beyond this.
/// Up to this many differences, every assignment of signs is tried.
constexpr std::size_t most_enumerated = 16;

/// Student's counterpart of `z`. Past the table it is the Cornish-Fisher series, which is good to 0.001
/// there.
double t_quantile(std::size_t degrees) {
    constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469};
    if (degrees <= few.size()) {
        return few[degrees - 1];
    }
    const auto n = static_cast<double>(degrees);
    const double z2 = z * z;
    return z * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
                (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

/// The number of values that lie below the median is binomial. This gives the largest rank, from 1, such
/// that fewer values than that lie below it with a chance of at most `tail`; or 0 if there is none.
std::size_t lower_rank(std::size_t count) {
    double log_term = -static_cast<double>(count) * std::numbers::ln2;
    double below = std::exp(log_term);
    std::size_t rank = 0;
    while (below <= tail) {
        log_term += std::log(static_cast<double>(count - rank) / static_cast<double>(rank + 1));
        below += std::exp(log_term);
        ++rank;
    }
    return rank;
}

double enumerated_p(std::span<const double> sizes, double observed) {
    std::vector<double> sums{0};
    for (const double size : sizes) {
        const std::size_t half = sums.size();
        sums.resize(2 * half);
        for (std::size_t i = 0; i < half; ++i) {
            sums[half + i] = sums[i] - size;
            sums[i] += size;
        }
    }
    const auto as_far =
        std::ranges::count_if(sums, [&](double sum) { return std::abs(sum) >= observed - 1e-9; });
    return static_cast<double>(as_far) / static_cast<double>(sums.size());
}

} // namespace

Estimate estimate_share(std::size_t successes, std::size_t count) {
    SKERRY_ASSERT(count > 0 && successes <= count);
    const auto n = static_cast<double>(count);
    const double share = static_cast<double>(successes) / n;
    const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
    const double half = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {share, successes == 0 ? 0 : centre - half, successes == count ? 1 : centre + half};
}

Estimate estimate_mean(std::span<const double> values) {
    SKERRY_ASSERT(!values.empty());
    const auto n = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const double half =
        values.size() == 1 ? unbounded : t_quantile(values.size() - 1) * std::sqrt(squares / (n - 1) / n);
    return {mean, mean - half, mean + half};
}

Estimate estimate_median(std::vector<double> values) {
    SKERRY_ASSERT(!values.empty());
    std::ranges::sort(values);
    const double median = values[(values.size() - 1) / 2];
    const std::size_t rank = lower_rank(values.size());
    return rank == 0 ? Estimate{median, -unbounded, unbounded}
                     : Estimate{median, values[rank - 1], values[values.size() - rank]};
}

double sign_flip_p(std::span<const double> differences) {
    std::vector<double> sizes;
    for (const double difference : differences) {
        if (difference != 0) {
            sizes.push_back(std::abs(difference));
        }
    }
    const double observed = std::abs(std::accumulate(differences.begin(), differences.end(), 0.0));
    if (sizes.size() <= most_enumerated) {
        return enumerated_p(sizes, observed);
    }
    // The flipped sum is close to normal, and its variance is the sum of the squares. It moves in steps, so
    // half of the least step is taken off for continuity.
    const double variance = std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
    return std::erfc(std::max(observed - std::ranges::min(sizes), 0.0) / std::sqrt(2 * variance));
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
    std::vector<double> adjusted(p_values.size());
    double so_far = 0;
    for (std::size_t left = order.size(); const std::size_t i : order) {
        so_far = std::clamp(p_values[i] * static_cast<double>(left--), so_far, 1.0);
        adjusted[i] = so_far;
    }
    return adjusted;
}

} // namespace skerry::balance
