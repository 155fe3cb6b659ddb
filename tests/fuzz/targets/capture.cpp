#include "client/link/capture/playback.hpp"
#include "server/record/resimulation.hpp"
#include "shared/capture/chunk.hpp"
#include "shared/capture/cut.hpp"
#include "tests/fuzz/targets/small_game.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/files.hpp"

#include <cstring>

// The input is a capture file, or else its chunks in the open: each a tag, a stamp and plain bytes. Those are
// compressed and summed here, so that a change to one reaches what lies behind its checksum. The file is then
// checked, played, sought in, cut and simulated again.

namespace skerry::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t open_head_bytes = sizeof(capture::Tag) + sizeof(std::uint64_t);

std::string file_of(ByteView input) {
    if (text_in(input).starts_with(capture::magic)) {
        return text_in(input);
    }
    std::string file = text_in(capture::preamble());
    std::size_t index_at = 0;
    for (const ByteView piece : pieces_of(input)) {
        if (piece.size() < open_head_bytes) {
            continue;
        }
        capture::ChunkHead head;
        std::memcpy(head.tag.data(), piece.data(), sizeof head.tag);
        std::memcpy(&head.stamp, piece.data() + sizeof head.tag, sizeof head.stamp);
        index_at = head.tag == capture::tags::index ? file.size() : index_at;
        file += text_in(head.tag == capture::tags::done
                            ? encode(capture::ChunkHead{.tag = head.tag, .stamp = index_at})
                            : capture::pack(head.tag, head.time(), piece.subspan(open_head_bytes)));
    }
    return file;
}

std::vector<Bytes> opened_chunks(const Bytes& file) {
    std::vector<Bytes> chunks;
    for (ByteView left = ByteView(file).subspan(capture::preamble_bytes); !left.empty();) {
        const capture::ChunkHead head = *capture::decode_head(left.first(capture::head_bytes));
        Bytes& chunk = chunks.emplace_back(open_head_bytes);
        std::memcpy(chunk.data(), head.tag.data(), sizeof head.tag);
        std::memcpy(chunk.data() + sizeof head.tag, &head.stamp, sizeof head.stamp);
        if (head.tag != capture::tags::done) {
            std::ranges::copy(*unpack(head, left.subspan(capture::head_bytes, head.stored_size)),
                              std::back_inserter(chunk));
        }
        left = left.subspan(capture::head_bytes + head.stored_size);
    }
    return chunks;
}

bool plays(const std::filesystem::path& file) {
    Result<link::Playback> playback = link::Playback::open(file);
    if (!playback) {
        return false;
    }
    playback->advance(100ms);
    playback->step_forward();
    playback->seek(playback->length());
    playback->step_back();
    return playback->fault().empty() || !playback->capture().complete();
}

bool simulates(const std::filesystem::path& file) {
    Result<record::Resimulation> replay = record::Resimulation::open(file);
    Result<bool> stepped = static_cast<bool>(replay);
    while (stepped && *stepped && replay->matches()) {
        stepped = replay->step();
    }
    return replay && stepped && !*stepped;
}

bool run_capture(ByteView input) {
    static const test::TempDir dir;
    test::write_file(dir / "input", file_of(input));
    Result<capture::Reader> reader = capture::Reader::open(dir / "input");
    if (!reader) {
        return false;
    }
    const std::array done{static_cast<bool>(reader->check()),
                          static_cast<bool>(cut(*reader, {100ms, 10s, true}, dir / "clip", {.force = true})),
                          plays(dir / "input"),
                          simulates(dir / "input") || reader->header().kind == capture::Kind::client};
    return std::ranges::count(done, false) == 0;
}

void record_client(const std::filesystem::path& file, const Conversation& said, capture::Time gap) {
    Result<capture::Writer> writer =
        capture::Writer::create(file, capture::new_header(capture::Kind::client));
    for (capture::Time time{}; const net::Message& message : said.from_server) {
        writer->message(time += gap, message.bytes);
    }
    SKERRY_ASSERT(writer->finish());
}

/// Records ticks with every kind of list and of edit, and with a second key tick. One has enough enemies for
/// its sections to be compressed.
void record_ticks(const std::filesystem::path& file, const Conversation& said) {
    Result<capture::Writer> writer =
        capture::Writer::create(file, capture::new_header(capture::Kind::client));
    for (const net::Message& message : said.from_server) {
        writer->message({}, message.bytes);
    }
    replica::State state = *writer->tracker().state();
    state.docking.last_shares = {{Seat{}, 5}};
    capture::TickEncoder encoder;
    for (const std::uint32_t time : {1, 2, 3, 4, 160, 161}) {
        state.tick += Ticks{time == 160 ? 156 : 1};
        state.enemies.resize(time == 4 ? 600 : 1 + time % 3);
        for (std::uint32_t i = 0; i < state.enemies.size(); ++i) {
            state.enemies[i] = {.slot = 3 * i,
                                .transform = {static_cast<std::uint16_t>(time * time * i)},
                                .net = {.actor_id = ActorId{100 + i}}};
        }
        state.telegraphs = {{.id = time / 2, .shape = {.travel = 900}, .ends = state.tick + one_second}};
        state.projectiles = {{.id = time / 2, .velocity = {30, 0}}};
        state.drops = {{.id = time}};
        const std::array events{world::Event{.type = world::EventType::wipe}};
        writer->tick(capture::time_of({static_cast<std::int32_t>(time)}),
                     encoder.encode(state, state.docking, events, *writer->tracker().catalogue()));
    }
    SKERRY_ASSERT(writer->finish());
}

/// A game's own capture, with a command of each kind in it, and its client's.
void record_both(const test::TempDir& dir) {
    SmallGame small(dir.path());
    small.game().order(sim::Spawn{.at = {5000, 2500}});
    small.game().order(sim::Damage{.enemy = ActorId{1}, .amount = 1, .inflicts = world::Status::slow});
    small.game().order(sim::Leave{Seat{1}});
    const Conversation said = play(small, Ticks{12});
    small.game().finish_recording();
    record_ticks(dir / "ticks", said);
    record_client(dir / "quick", said, 20ms);
    record_client(dir / "with a keyframe", said, 350ms);
}

std::vector<Bytes> capture_seeds() {
    const test::TempDir dir;
    record_both(dir);
    std::vector<Bytes> seeds;
    for (const auto& entry : std::filesystem::directory_iterator(dir.path())) {
        const Bytes file = bytes_of(test::read_file(entry.path()));
        std::vector<Bytes> chunks = opened_chunks(file);
        seeds.insert(seeds.end(), {file, joined(chunks)});
        // With no index, as a killed program leaves it, a chunk may change its size.
        chunks.resize(chunks.size() - 2);
        seeds.push_back(joined(chunks));
    }
    return seeds;
}

} // namespace

const Target capture_target{"capture", run_capture, capture_seeds};

} // namespace skerry::fuzz
