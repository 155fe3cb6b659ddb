#include "tests/fuzz/targets/small_game.hpp"

#include "shared/replica/messages/decoder.hpp"

#include <utility>

namespace skerry::fuzz {
namespace {

constexpr net::PeerId only_peer{1};

host::LoadedContent small_content() {
    static const std::shared_ptr<const content::Content> content = content::load(small_data()).content;
    SKERRY_ASSERT(content != nullptr);
    return {.content = content};
}

} // namespace

const document::DataFiles& small_data() {
    static const document::DataFiles data = [] {
        const document::DataFiles bundled = content::read_data();
        document::DataFiles few;
        for (const char* name :
             {"enemies/rusher.json", "models/rusher.json", "voices/crab.json", "models/box.json",
              "models/node.json", "techniques/frost_bolt.json", "tiled/skerry.tsj"}) {
            few.bytes[name] = bundled.bytes.at(name);
        }
        few.bytes["home.json"] = R"({ "map": ["..", "..", ".."], "start": [1.5, 1.5], "dock": 1 })";
        few.bytes["buildings/shed.json"] = R"({ "offset": [0, 0], "stages": ["box"] })";
        few.bytes["purchases/oar.json"] =
            R"({ "description": "Reaches far.", "building": "shed", "cost": 0, "weapon": { "reach": 2.5 } })";
        few.bytes["lands/spit.json"] = R"({
  "map": ["......~", "....#..", "1......"], "dock": 1,
  "spawn_points": [{ "at": [2.5, 0.5], "approach": "shore", "band": "deep" }],
  "guards": [{ "members": { "rusher": 2 } }]
})";
        return few;
    }();
    return data;
}

SmallGame::SmallGame(const std::filesystem::path& capture_dir)
    : game_(small_content(),
            {.max_players = 1,
             .upload = {.per_player = std::nullopt},
             .capture_dir = capture_dir,
             .no_capture = capture_dir.empty(),
             .record_chat = true},
            nullptr, *this) {
    SKERRY_ASSERT(!game_.admit(only_peer, {}, "Åsa"));
}

std::vector<net::Message> SmallGame::tick(ByteView message) {
    now_ += Milliseconds{33};
    if (!refused_) {
        game_.receive(only_peer, message, now_);
    }
    game_.tick();
    SKERRY_ASSERT(sim::broken_invariant(game_.world()).empty());
    return std::exchange(sent_, {});
}

void SmallGame::send(net::PeerId /*peer*/, net::Channel channel, ByteView message) {
    SKERRY_ASSERT(message.size() <= (channel == net::Channel::unsequenced ? net::max_unsequenced_message
                                                                          : net::max_reliable_message));
    sent_.push_back({channel, {message.begin(), message.end()}});
}

void SmallGame::refuse(net::PeerId /*peer*/, const net::ConnectionEnd& /*refusal*/) {
    refused_ = true;
}

Conversation play(SmallGame& small, Ticks length) {
    Conversation said;
    replica::Decoder decoder;
    for (std::uint32_t t = 1; std::cmp_less_equal(t, length.count); ++t) {
        const world::Input input{
            .view_tick = small.game().state().tick, .move_x = 127, .strike = true, .cast = t == 4};
        if (t == 2) {
            said.from_client.push_back(encode(replica::Say{"på väg"}));
        } else if (t == 3) {
            said.from_client.push_back(
                encode(replica::Inspect{small.game().state().enemies.at(0).net.actor_id}));
        } else if (t >= 5 && t < 5 + count_of<world::RequestKind>) {
            const world::Request request{static_cast<world::RequestKind>(t - 5), small.game().state().epoch};
            said.from_client.push_back(replica::encode(request));
        } else {
            said.from_client.push_back(encode(replica::Inputs{t, {input}, decoder.take_acknowledgements()}));
        }
        for (net::Message& message : small.tick(said.from_client.back())) {
            SKERRY_ASSERT(decoder.decode(message.bytes));
            said.from_server.push_back(std::move(message));
        }
    }
    return said;
}

} // namespace skerry::fuzz
