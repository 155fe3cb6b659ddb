#include "shared/capture/codec.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"

#include <algorithm>

namespace skerry::test {
namespace {

using capture::pack;
using capture::Reader;

struct SampleFile {
    SampleFile() {
        write_sample(file);
        bytes = read_file(file);
    }

    /// Writes a file that holds `changed` in place of the sample's bytes.
    Path variant(std::string_view changed) const {
        write_file(dir / "changed.skcap", changed);
        return dir / "changed.skcap";
    }

    /// Writes a file that holds the sample's header and then `chunk`.
    Path after_header(const Bytes& chunk) const {
        return variant(bytes.substr(0, chunks_of(file).front().end()) +
                       std::string(chunk.begin(), chunk.end()));
    }

    TempDir dir;
    Path file = dir / "sample.skcap";
    std::string bytes;
};

std::string first_fault_in(const Path& file) {
    Result<Reader> reader = Reader::open(file);
    const Result<Done> sound = reader ? reader->check() : reader.error();
    return sound ? play_on(*reader).error : sound.error().message;
}

bool is_start_of(const std::vector<capture::Record>& part, const std::vector<capture::Record>& whole) {
    return part.size() <= whole.size() && std::equal(part.begin(), part.end(), whole.begin());
}

/// How many records the whole chunks among the first `size` bytes hold.
std::size_t records_within(std::size_t size, const std::vector<capture::Chunk>& chunks,
                           const std::vector<capture::Record>& records) {
    const auto lost = std::ranges::find_if(chunks, [&](const capture::Chunk& chunk) {
        return chunk.head.tag == capture::tags::records && chunk.end() > size;
    });
    const capture::Time first_lost = lost == chunks.end() ? capture::max_time : lost->head.time();
    return std::ranges::count_if(records,
                                 [&](const capture::Record& record) { return record.time < first_lost; });
}

} // namespace

TEST_CASE_FIXTURE(SampleFile, "a capture gives back its messages and their times, and names the land") {
    CHECK((records_of(file) == sample_records()));
    CHECK((open_capture(file).header() == sample_header()));
    CHECK(open_capture(file).complete());
}

TEST_CASE_FIXTURE(SampleFile, "the summary marks each moment once, and counts no tick of an outage") {
    const capture::Summary expected{.length = 12s,
                                    .first_tick = {10},
                                    .last_tick = {367},
                                    .ticks = {150 + 117},
                                    .players = {{Seat{1}, "Ingrid"}},
                                    .marks = {{capture::MarkKind::down, 4990ms, {159}, ActorId{2}, Seat{1}},
                                              {capture::MarkKind::wipe, 4990ms, {159}}}};
    CHECK((open_capture(file).summary() == expected));

    SUBCASE("and is the same when it is rebuilt") {
        const Reader unfinished = open_capture(variant(bytes.substr(0, bytes.size() - 1)));
        CHECK_FALSE(unfinished.complete());
        CHECK((unfinished.summary() == expected));
    }
    SUBCASE("even from a keyframe between two copies of an event") {
        const auto chunks = chunks_of(file);
        const auto keyframe = std::ranges::find(chunks, capture::tags::keyframe,
                                                [](const capture::Chunk& chunk) { return chunk.head.tag; });
        CHECK((open_capture(variant(bytes.substr(0, keyframe[1].end()))).summary().marks == expected.marks));
    }
}

TEST_CASE_FIXTURE(SampleFile, "a file cut at any byte plays its whole chunks, or gives a clear error") {
    const auto chunks = chunks_of(file);
    const auto records = sample_records();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CAPTURE(size);
        Result<Reader> reader = Reader::open(variant(std::string_view(bytes).substr(0, size)));
        REQUIRE_EQ(static_cast<bool>(reader), size >= chunks.front().end());
        if (!reader) {
            CHECK(contains(reader.error().message, "is empty: it was cut off"));
            continue;
        }
        const Played played = play_on(*reader);
        CHECK_FALSE(reader->complete());
        CHECK(reader->check());
        CHECK_EQ(played.error, "");
        CHECK(is_start_of(played.records, records));
        CHECK_EQ(played.records.size(), records_within(size, chunks, records));
    }
}

TEST_CASE_FIXTURE(SampleFile, "a flipped bit in any byte is reported, and never gives a wrong record") {
    const auto records = sample_records();
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        CAPTURE(at);
        std::string flipped = bytes;
        flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
        const Path changed = variant(flipped);
        CHECK(contains(first_fault_in(changed), at < capture::preamble_bytes ? "cannot read" : "is damaged"));
        if (Result<Reader> reader = Reader::open(changed)) {
            CHECK(is_start_of(play_on(*reader).records, records));
        }
    }
}

TEST_CASE_FIXTURE(SampleFile, "a damaged chunk stops play, and seeking past it carries on") {
    bytes[chunks_of(file)[2].end() - 1] ^= 1;
    Reader reader = open_capture(variant(bytes));
    CHECK(contains(play_on(reader).error, "fails its checksum"));
    CHECK_FALSE(reader.next());
    reader.seek(6s);
    CHECK_EQ(follow(reader).state()->tick.count, 367);
}

TEST_CASE_FIXTURE(SampleFile, "a check of a file's beginning reads no chunk after that") {
    const capture::Chunk damaged = chunks_of(file)[2];
    bytes[damaged.end() - 1] ^= 1;
    Reader reader = open_capture(variant(bytes));
    CHECK(reader.check(damaged.at));
    CHECK_FALSE(reader.check(damaged.at + 1));
}

TEST_CASE_FIXTURE(SampleFile, "a chunk that claims a huge size is refused by its head alone") {
    constexpr std::uint32_t huge = 4'000'000'000;
    for (const capture::ChunkHead& head : {capture::ChunkHead{capture::tags::records, huge, 1},
                                           capture::ChunkHead{capture::tags::records, 0, huge}}) {
        const Path forged = after_header(encode(head));
        CHECK(contains(first_fault_in(forged), "claims 4000000000 bytes"));
#ifndef SKERRY_VALIDATE // A sanitizer reserves terabytes of addresses.
        const Finished lab =
            run({"/bin/sh", "-c", R"(ulimit -v 500000; exec "$0" dump "$1")", program("skerry-lab"), forged});
        CHECK_EQ(lab.status, 2);
        CHECK(contains(lab.err, "claims 4000000000 bytes"));
#endif
    }
}

TEST_CASE_FIXTURE(SampleFile, "a chunk with sound checksums and a false inside is refused") {
    Bytes plain;
    append_record(plain, capture::RecordKind::message, {}, Bytes(1000));

    Bytes swollen = pack(capture::tags::records, {}, plain);
    capture::ChunkHead head = must(capture::decode_head(swollen));
    head.plain_size = 100;
    std::ranges::copy(encode(head), swollen.begin());
    CHECK(contains(first_fault_in(after_header(swollen)), "does not decompress to the size"));

    plain.pop_back();
    CHECK(
        contains(first_fault_in(after_header(pack(capture::tags::records, {}, plain))), "runs past its end"));
}

TEST_CASE_FIXTURE(SampleFile, "an index that leads nowhere gives an error on seeking") {
    const auto start = static_cast<std::uint64_t>(chunks_of(file).front().end());
    for (const std::uint64_t place : {std::uint64_t{0}, std::uint64_t{12}, start + 1, UINT64_MAX}) {
        Bytes tail = pack(capture::tags::index, {}, encode(capture::Index{{}, {{1s, place, place}}}));
        const Bytes done = encode(capture::ChunkHead{.tag = capture::tags::done, .stamp = start});
        tail.insert(tail.end(), done.begin(), done.end());
        Reader reader = open_capture(after_header(tail));
        reader.seek(2s);
        CHECK_NE(play_on(reader).error, "");
    }
}

TEST_CASE_FIXTURE(SampleFile, "kinds of chunk and record that a later release adds are skipped") {
    Bytes plain;
    append_record(plain, capture::RecordKind{200}, {}, Bytes(3));
    append_record(plain, capture::RecordKind::reconnect, 5ms, {});
    Bytes chunks = pack({'N', 'E', 'W', '!'}, {}, plain);
    const Bytes known = pack(capture::tags::records, 1s, plain);
    chunks.insert(chunks.end(), known.begin(), known.end());
    CHECK((records_of(after_header(chunks)) ==
           std::vector<capture::Record>{{1005ms, capture::RecordKind::reconnect}}));
}

TEST_CASE_FIXTURE(SampleFile, "what is not a capture of a known format is called what it is") {
    CHECK(contains(first_fault_in(dir / "absent.skcap"), "No such file"));
    CHECK(contains(first_fault_in(dir.path()), "Is a directory"));
    CHECK(contains(first_fault_in(variant("{ \"seconds\": 20, \"seed\": 7 }")), "not a Skerry capture"));
    bytes[capture::magic.size()] = 3;
    CHECK(contains(first_fault_in(variant(bytes)), "format 3, and this release reads up to format 2"));
}

TEST_CASE("a message that cannot be decoded is kept, and time never goes back") {
    const TempDir dir;
    capture::Writer writer = must(capture::Writer::create(dir / "a.skcap", sample_header()));
    writer.message(2s, Bytes{1, 2, 3});
    writer.message(1s, {});
    writer.message(3h, {});
    must(writer.finish());
    const auto message = capture::RecordKind::message;
    CHECK((records_of(dir / "a.skcap") ==
           std::vector<capture::Record>{{2s, message, {1, 2, 3}}, {2s, message}, {3h, message}}));
}

} // namespace skerry::test
