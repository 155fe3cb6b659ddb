#include "tests/view_bench/horde_server.hpp"

#include "server/record/replicate.hpp"
#include "shared/replica/catalogue/codec.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace skerry::view_bench {
namespace {

constexpr Vec2 arena{50 * one_u, 28 * one_u};
constexpr Length pitch = 780;
constexpr std::array<Vec2, 4> stations{
    {{25'000, 14'000}, {14'000, 9'000}, {36'000, 9'000}, {25'000, 21'000}}};
/// Half are a horde's own small crabs. The rest cost more to draw, and one in eight has an affix and so a
/// title.
constexpr std::array<std::string_view, 8> cast{
    R"("id": "skitter")", R"("id": "elver")",
    R"("id": "skitter")", R"("id": "rusher")",
    R"("id": "skitter")", R"("id": "rusher")",
    R"("id": "skitter")", R"("id": "elver", "overlays": ["swift"])"};

scenario::Scenario load_arena() {
    std::string text =
        fmt::format(R"({{ "seed": 1, "seconds": 600, "arena": {{ "size": [{}, {}] }}, "players": [)",
                    arena.x / one_u, arena.y / one_u);
    for (const Vec2 at : stations) {
        text +=
            fmt::format(R"({{ "at": [{}, {}], "invulnerable": true }},)", core::to_u(at.x), core::to_u(at.y));
    }
    text += R"(], "enemies": [)";
    Random random{2};
    for (Length y = pitch / 2; y < arena.y - pitch / 2; y += pitch) {
        for (Length x = pitch / 2; x < arena.x - pitch / 2; x += pitch) {
            if (std::ranges::none_of(stations, [&](Vec2 at) { return within(at, {x, y}, 2 * pitch); })) {
                text += fmt::format(
                    R"({{ {}, "at": [{}, {}], "set": {{ "detection_range": 100, "leash_radius": 100 }} }},)",
                    cast[random.below(cast.size())], core::to_u(x), core::to_u(y));
            }
        }
    }
    scenario::Loaded loaded = scenario::load_text(text + "] }");
    if (!loaded.scenario) {
        throw std::runtime_error(document::text_of(loaded.problems));
    }
    return std::move(*loaded.scenario);
}

} // namespace

HordeServer::HordeServer()
    : scenario_(load_arena()), world_(sim::make_world(scenario_.content, scenario_.setup)) {
    for (std::size_t seat = 0; seat < stations.size(); ++seat) {
        next_.commands.emplace_back(scenario_.players[seat].join(static_cast<Seat>(seat)));
    }
}

world::Input HordeServer::input_of(Seat seat, Ticks now) {
    const auto turn = static_cast<std::int32_t>(index_of(seat));
    return {.view_tick = now,
            .aim = {static_cast<std::uint16_t>(900 * now.count + 20'000 * turn)},
            .strike = true,
            .cast = now.count % 30 == 7 * turn,
            .technique = static_cast<world::TechniqueId>((now.count / 30 + turn) % 5)};
}

std::vector<net::Message> HordeServer::greeting() {
    world::Catalogue catalogue = record::catalogue_of(*world_);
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
    for (const replica::Player& player : state_.players) {
        next_.inputs.push_back({player.seat, input_of(player.seat, now())});
    }
    const std::span<const world::Event> events = sim::step(*world_, std::exchange(next_, {}));
    for (const world::Event& event : events) {
        if (event.type == world::EventType::died) {
            ++kills_;
            const Vec2 edge{random_.between(one_u, arena.x - one_u),
                            random_.coin() ? one_u : arena.y - one_u};
            next_.commands.emplace_back(sim::Spawn{*scenario_.content->find_enemy("skitter"), edge});
        }
    }
    std::vector<net::Message> messages = first ? greeting() : std::vector<net::Message>{};
    record::replicate(*world_, state_);
    history_.record(state_);
    for (Bytes& page : sender_.pages(history_, events, applied_input_)) {
        messages.push_back({net::Channel::unsequenced, std::move(page)});
    }
    return messages;
}

void HordeServer::receive(const net::Message& message) {
    const Result<replica::ClientMessage> decoded = replica::decode_client_message(message.bytes);
    if (const auto* inputs = decoded ? std::get_if<replica::Inputs>(&*decoded) : nullptr) {
        sender_.acknowledge(inputs->acknowledgements);
        applied_input_ = inputs->first_sequence + static_cast<std::uint32_t>(inputs->inputs.size()) - 1;
    }
}

} // namespace skerry::view_bench
