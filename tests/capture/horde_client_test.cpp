#include "shared/capture/cut.hpp"
#include "shared/core/random.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/crowd.hpp"

// A client's capture of a horde that does not fit its budget, which is sent as updates of single enemies.

namespace skerry::test {
namespace {

replica::State scattered_horde(std::uint32_t enemies, Ticks tick) {
    replica::State state{.epoch = 1,
                         .tick = tick,
                         .players = {{.actor_id = ActorId{1}, .motion = {.at = {60'000, 60'000}}}},
                         .prop_hits_left = {1},
                         .rooms = {{}}};
    Random random{1};
    for (std::uint32_t slot = 0; slot < enemies; ++slot) {
        const auto along = [&] {
            const std::int32_t start = 2000 + random.below(8000);
            return static_cast<std::uint16_t>(start + random.between(-4, 4) * tick.count);
        };
        const replica::EnemyTransform transform{along(), along(), 0,
                                                static_cast<std::uint8_t>(random.next())};
        const ActorId id{2 + static_cast<std::uint32_t>(random.below(1 << 30))};
        if (slot % 8 != 0 || std::cmp_greater(slot % 400, tick.count)) {
            state.enemies.push_back({slot, transform, {.actor_id = id}});
        }
    }
    return state;
}

capture::Writer begin_horde_capture(const Path& file) {
    capture::Writer writer = must(capture::Writer::create(file, capture::new_header(capture::Kind::client)));
    for (const Bytes& piece : replica::catalogue_messages(crowd_catalogue())) {
        writer.message({}, piece);
    }
    return writer;
}

/// Records eight seconds over a link that loses one page in ten, and gives how many updates arrived.
std::size_t record_budgeted_client(const Path& file) {
    capture::Writer writer = begin_horde_capture(file);
    replica::Decoder decoder;
    for (const Bytes& piece : replica::catalogue_messages(crowd_catalogue())) {
        must(decoder.decode(piece));
    }
    replica::SnapshotHistory history;
    history.begin(crowd_catalogue());
    replica::SnapshotSender sender(Seat{});
    Random link{1};
    std::size_t updates = 0;
    for (Ticks tick; tick <= one_second * 8; tick += one_tick) {
        history.record(scattered_horde(1500, tick));
        for (const Bytes& page : sender.pages(history, {}, 0, 400)) {
            if (tick == Ticks{} || link.below(10) > 0) {
                updates += std::get<replica::Page>(must(decoder.decode(page))).updates.size();
                writer.message(capture::time_of(tick), page);
            }
        }
        if (tick.count % 3 == 0) {
            sender.acknowledge(replica::Inputs{.acknowledgements = decoder.take_acknowledgements()});
        }
    }
    must(writer.finish());
    return updates;
}

replica::State state_at(const Path& file, capture::Time from, capture::Time until) {
    capture::Reader reader = open_capture(file);
    reader.seek(from);
    return *follow(reader, until).state();
}

} // namespace

TEST_CASE("updates of single enemies play the same after a seek, and in a clip, as from the start") {
    const TempDir dir;
    const Path file = dir / "client.skcap";
    CHECK_GT(record_budgeted_client(file), 5000);
    capture::Reader reader = open_capture(file);
    must(capture::cut(reader, {5500ms, 8s, true}, dir / "clip.skcap"));
    for (const capture::Time time : {5600ms, 8000ms}) {
        const replica::State played = state_at(file, 0s, time);
        CHECK_GT(played.enemies.size(), 1000);
        CHECK((state_at(file, time, time) == played));
        CHECK((state_at(dir / "clip.skcap", 0s, time - 5500ms) == played));
    }
}

TEST_CASE("keyframes that outweigh the pages between them are fifteen seconds apart") {
    const TempDir dir;
    capture::Writer writer = begin_horde_capture(dir / "a.skcap");
    for (const Bytes& page : replica::SnapshotSender(Seat{}).pages(scattered_horde(20'000, {}), {}, 0)) {
        writer.message({}, page);
    }
    for (capture::Time time = 1s; time <= 21s; time += 1s) {
        writer.message(time, encode(replica::Roster{}));
    }
    must(writer.finish());
    std::vector<capture::Time> keyframes;
    for (const capture::Chunk& chunk : chunks_of(dir / "a.skcap")) {
        if (chunk.head.tag == capture::tags::keyframe) {
            keyframes.push_back(chunk.head.time());
        }
    }
    CHECK((keyframes == std::vector<capture::Time>{5s, 20s}));
}

} // namespace skerry::test
