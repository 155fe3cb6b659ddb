#include "tests/host/guest.hpp"

#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

namespace skerry::test {

void Guest::poll(core::Time now) {
    if (silent) {
        return;
    }
    for (const net::Message& message : connection.poll(now)) {
        std::visit([&](const auto& decoded) { take(decoded); },
                   *replica::decode_server_message(message.bytes));
    }
}

void Guest::take(const replica::Unknown& /*unknown*/) {
    FAIL("the server sent a kind of message that its own release does not know");
}

void Guest::take(const replica::CataloguePiece& piece) {
    if (const auto whole = *assembler_.add(piece)) {
        snapshots_.emplace(std::make_shared<world::Catalogue>(*whole));
        boards_ = {};
        for (const replica::Page& page : std::exchange(early_pages_, {})) {
            take(page);
        }
    }
}

void Guest::take(const replica::BoardPart& part) {
    ++board_parts;
    REQUIRE(snapshots_);
    REQUIRE(boards_.add(part, catalogue()));
}

void Guest::take(const replica::Page& page) {
    if (!snapshots_ || page.epoch > catalogue().epoch) {
        early_pages_.push_back(page);
    } else if (*snapshots_->receive(page)) {
        snapshots_->advance_to(page.tick);
        std::ranges::copy(snapshots_->take_events(), std::back_inserter(events));
        applied_input = std::max(applied_input, page.applied_input);
    }
}

void Guest::play(const std::vector<world::Input>& inputs) {
    connection.send(net::Channel::unsequenced, replica::encode(replica::Inputs{sent_inputs + 1, inputs}));
    sent_inputs += static_cast<std::uint32_t>(inputs.size());
}

const replica::Player* Guest::player(Seat seat) const {
    if (!snapshots_) {
        return nullptr;
    }
    const auto found = std::ranges::find(state().players, seat, &replica::Player::seat);
    return found == state().players.end() ? nullptr : &*found;
}

bool Guest::saw(world::EventType type) const {
    return std::ranges::count(events, type, &world::Event::type) > 0;
}

bool Guest::was_told(std::string_view text) const {
    return std::ranges::any_of(chat, [&](const replica::Chat& line) { return contains(line.text, text); });
}

} // namespace skerry::test
