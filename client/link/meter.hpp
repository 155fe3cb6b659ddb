#pragma once

#include "client/link/view.hpp"

namespace skerry::link {

/// Turns a connection's running totals into rates.
class Meter {
public:
    explicit Meter(Time now) : since_(now) {}

    void measure(Time now, const net::Statistics& totals, Figures& figures);

private:
    Time since_;
    net::Statistics before_;
    double received_ = 0;
    double expected_ = 0;
};

} // namespace skerry::link
