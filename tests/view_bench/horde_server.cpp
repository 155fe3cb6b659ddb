#include "tests/view_bench/horde_server.hpp"

#include "server/record/replicate.hpp"
#include "shared/replica/catalogue/codec.hpp"

namespace skerry::view_bench {

std::vector<net::Message> HordeServer::greeting() {
    world::Catalogue catalogue = record::catalogue_of(fight_->world());
    catalogue.weather = world::Weather::rain;
    history_.begin(catalogue);
    const replica::Roster roster{
        {{Seat{0}, "Ada", true}, {Seat{1}, "Bo", true}, {Seat{2}, "Cyra", true}, {Seat{3}, "Dagny", true}}};
    std::vector<net::Message> messages{{.bytes = encode(replica::Welcome{})}, {.bytes = encode(roster)}};
    for (Bytes& piece : replica::catalogue_messages(catalogue)) {
        messages.push_back({.bytes = std::move(piece)});
    }
    return messages;
}

std::vector<net::Message> HordeServer::tick() {
    const bool first = state_.players.empty();
    const std::span<const world::Event> events = fight_->step();
    kills_ += std::ranges::count(events, world::EventType::died, &world::Event::type);
    if (on_tick) {
        on_tick(fight_->world(), events);
    }
    std::vector<net::Message> messages = first ? greeting() : std::vector<net::Message>{};
    record::replicate(fight_->world(), state_);
    history_.record(state_);
    for (Bytes& page : sender_.pages(history_, events, applied_input_, budget_)) {
        messages.push_back({net::Channel::unsequenced, std::move(page)});
    }
    return messages;
}

void HordeServer::receive(const net::Message& message) {
    const Result<replica::ClientMessage> decoded = replica::decode_client_message(message.bytes);
    if (const auto* inputs = decoded ? std::get_if<replica::Inputs>(&*decoded) : nullptr) {
        sender_.acknowledge(*inputs);
        applied_input_ = inputs->first_sequence + static_cast<std::uint32_t>(inputs->inputs.size()) - 1;
    }
}

} // namespace skerry::view_bench
