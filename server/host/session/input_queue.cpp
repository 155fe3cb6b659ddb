#include "server/host/session/input_queue.hpp"

#include <algorithm>

namespace skerry::host {

void InputQueue::receive(const replica::Inputs& inputs) {
    std::uint32_t sequence = inputs.first_sequence;
    for (const world::Input& input : inputs.inputs) {
        if (sequence > std::max(last_applied_, last_discarded_)) {
            waiting_.try_emplace(sequence, input);
        }
        ++sequence;
    }
    keep_newest(max_backlog);
}

void InputQueue::release(Seat seat, std::vector<sim::SeatInput>& applied) {
    credit_ = std::min(credit_ + 1, max_catch_up);
    // A gap is not waited for: every packet repeats the inputs before it, so those are lost for good.
    for (; credit_ > 0 && !waiting_.empty(); --credit_) {
        const auto oldest = waiting_.extract(waiting_.begin());
        applied.push_back({seat, oldest.mapped()});
        last_applied_ = oldest.key();
    }
    // A client whose clock runs fast, or a server that has run slow, leaves a backlog that would never drain
    // and would delay every input from then on. One correction of the client's prediction is the lesser harm.
    backed_up_for_ = waiting_.size() > 1 ? backed_up_for_ + one_tick : Ticks{};
    if (backed_up_for_ >= one_second) {
        keep_newest(0);
    }
}

void InputQueue::keep_newest(std::size_t count) {
    while (waiting_.size() > count) {
        last_discarded_ = waiting_.extract(waiting_.begin()).key();
    }
}

} // namespace skerry::host
