#include "tests/capture/sample.hpp"

#include "shared/replica/snapshot/sender.hpp"
#include "tests/capture/capture_tools.hpp"

namespace skerry::test {
namespace {

using capture::Time;

world::Catalogue bare_catalogue() {
    return {.epoch = 1,
            .land_id = "rock",
            .land_name = "The Rock",
            .map = world::TileMap(4, 4, world::Tile::floor),
            .models = {{.id = "crab"}},
            .archetypes = {{.id = "crab", .name = "Crab", .half_size = 400}}};
}

class SampleScript {
public:
    std::vector<capture::Record> records;

    void say(Time time, const Bytes& message) {
        records.push_back({time, capture::RecordKind::message, message});
    }

    void connect(Time time, bool resumed) {
        say(time, encode(replica::Welcome{Seat{1}, resumed}));
        say(time + 1ms, replica::catalogue_messages(bare_catalogue()).front());
        say(time + 2ms, encode(replica::Roster{{{Seat{1}, "Ingrid", true}}}));
    }

    void show(Time time, std::int32_t tick, const std::vector<world::Event>& events = {}) {
        const auto x = static_cast<std::uint16_t>(tick);
        const replica::State state{.epoch = 1,
                                   .tick = {tick},
                                   .players = {{.seat = Seat{1}, .actor_id = ActorId{2}, .hp = 400 - tick}},
                                   .enemies = {{.transform = {x, 64}, .net = {.actor_id = ActorId{1}}}}};
        say(time, sender_.pages(state, events, 0).front());
    }

private:
    replica::SnapshotSender sender_{Seat{1}};
};

} // namespace

std::vector<capture::Record> sample_records() {
    SampleScript script;
    script.connect(10ms, false);
    script.show(20ms, 10);
    script.say(1500ms, encode(replica::Chat{Seat{1}, "Ingrid", "mind the crab"}));
    script.show(4990ms, 159,
                {{world::EventType::downed, ActorId{1}, ActorId{2}}, {.type = world::EventType::wipe}});
    script.show(5023ms, 160);
    script.records.push_back({8s, capture::RecordKind::reconnect});
    script.connect(8s, true);
    script.show(8100ms, 250);
    script.show(12s, 367);
    return script.records;
}

capture::Header sample_header() {
    return {.kind = capture::Kind::client,
            .began = std::chrono::sys_days{std::chrono::days{20'000}},
            .session = 0x0123456789abcdef,
            .release = "0.1.0",
            .protocol = 1,
            .land_id = "rock",
            .land_name = "The Rock"};
}

void write_records(capture::Writer& writer, const std::vector<capture::Record>& records) {
    for (const capture::Record& record : records) {
        if (record.kind == capture::RecordKind::reconnect) {
            writer.reconnect(record.time);
        } else {
            writer.message(record.time, record.bytes);
        }
    }
}

void write_sample(const std::filesystem::path& file) {
    capture::Header header = sample_header();
    header.land_id = header.land_name = "";
    capture::Writer writer = must(capture::Writer::create(file, header));
    write_records(writer, sample_records());
    must(writer.finish());
}

} // namespace skerry::test
