#include "tests/harness/lossy_path.hpp"

#include <algorithm>

namespace skerry::test {

LinkConditions LinkConditions::draw(Random& random) {
    const bool worst = random.below(4) == 0;
    const auto up_to = [&](std::int32_t most) { return worst ? most : random.between(0, most); };
    LinkConditions conditions{{up_to(250)}, {up_to(250)}};
    conditions.delay.max = {up_to(worst || random.coin() ? one_second.count : 4)};
    conditions.delay.min = {random.between(0, conditions.delay.max.count)};
    return conditions;
}

void LossyPath::post(Ticks now, net::Message message) {
    if (message.channel == net::Channel::unsequenced) {
        for (int copies = random_.chance(conditions_.duplicates) ? 2 : 1; copies > 0; --copies) {
            if (!random_.chance(conditions_.loss)) {
                in_flight_.emplace(now + random_.in(conditions_.delay), message);
            }
        }
        return;
    }
    Ticks due = now + random_.in(conditions_.delay);
    while (random_.chance(conditions_.loss)) {
        due += conditions_.delay.max * 2;
    }
    last_reliable_ = std::max(last_reliable_, due);
    in_flight_.emplace(last_reliable_, std::move(message));
}

std::vector<net::Message> LossyPath::take_due(Ticks now) {
    std::vector<net::Message> due;
    while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
        due.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
    }
    return due;
}

} // namespace skerry::test
