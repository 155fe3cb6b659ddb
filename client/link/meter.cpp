#include "client/link/meter.hpp"

#include <algorithm>

namespace skerry::link {
namespace {

constexpr Time measure_every{1.0};
/// A second has too few pages to judge loss by, so each older second still counts for this much.
constexpr double loss_memory = 0.8;

} // namespace

void Meter::measure(Time now, const net::Statistics& totals, Figures& figures) {
    figures.round_trip = totals.round_trip;
    if (now - since_ < measure_every) {
        return;
    }
    const auto growth = [&](std::uint64_t net::Statistics::* total) {
        return static_cast<double>(totals.*total - before_.*total);
    };
    const double seconds = (now - since_).count();
    figures.bytes_in_per_second = growth(&net::Statistics::bytes_received) / seconds;
    figures.bytes_out_per_second = growth(&net::Statistics::bytes_sent) / seconds;
    received_ = received_ * loss_memory + growth(&net::Statistics::unsequenced_received);
    expected_ = expected_ * loss_memory + growth(&net::Statistics::unsequenced_expected);
    figures.loss = expected_ > 0 ? std::max(1 - received_ / expected_, 0.0) : 0;
    since_ = now;
    before_ = totals;
}

} // namespace skerry::link
