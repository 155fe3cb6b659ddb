#include "tests/capture/reel.hpp"

#include <algorithm>

namespace skerry::test {

capture::Reader open_capture(const Path& file) {
    return must(capture::Reader::open(file));
}

std::vector<Path> captures_in(const Path& dir) {
    std::error_code absent;
    std::vector<Path> files(std::filesystem::directory_iterator(dir, absent), {});
    std::ranges::sort(files);
    return files;
}

Played play_on(capture::Reader& reader) {
    Played played;
    auto record = reader.next();
    for (; record && *record; record = reader.next()) {
        played.records.push_back(std::move(**record));
    }
    played.error = record ? "" : record.error().message;
    return played;
}

std::vector<capture::Record> records_of(const Path& file) {
    capture::Reader reader = open_capture(file);
    must(reader.check());
    Played played = play_on(reader);
    REQUIRE_EQ(played.error, "");
    return std::move(played.records);
}

capture::Follower follow(capture::Reader& reader, capture::Time until) {
    capture::Follower follower;
    for (auto record = must(reader.next()); record && record->time <= until; record = must(reader.next())) {
        if (record->kind == capture::RecordKind::reconnect) {
            follower = {};
        } else if (record->kind == capture::RecordKind::message) {
            must(follower.receive(record->bytes));
        }
    }
    return follower;
}

std::map<Ticks, replica::State> states_of(const Path& file) {
    std::map<Ticks, replica::State> states;
    capture::Follower follower;
    for (const capture::Record& record : records_of(file)) {
        if (record.kind == capture::RecordKind::message &&
            std::holds_alternative<replica::Page>(must(follower.receive(record.bytes)))) {
            states[follower.state()->tick] = *follower.state();
        }
    }
    return states;
}

std::vector<capture::Chunk> chunks_of(const Path& file) {
    capture::ChunkSource source = must(capture::ChunkSource::open(file));
    std::vector<capture::Chunk> chunks;
    while (const auto chunk =
               must(source.chunk_at(chunks.empty() ? capture::preamble_bytes : chunks.back().end()))) {
        chunks.push_back(*chunk);
    }
    return chunks;
}

std::string plain_bytes_of(const Path& file) {
    capture::ChunkSource source = must(capture::ChunkSource::open(file));
    std::string bytes;
    for (const capture::Chunk& chunk : chunks_of(file)) {
        const capture::Bytes plain = must(source.plain(chunk));
        bytes.append(plain.begin(), plain.end());
    }
    return bytes;
}

Verdict verify(const Path& file) {
    record::Rerun rerun = must(record::Rerun::open(file));
    const Ticks first = rerun.tick();
    while (rerun.matches()) {
        if (!must(rerun.step())) {
            return {rerun.tick() - first};
        }
    }
    return {rerun.tick() - first, rerun.tick()};
}

void copy_steps(const Path& from, const Path& to, const std::function<void(record::Step&)>& edit) {
    const capture::Reader reader = open_capture(from);
    capture::Writer writer = must(capture::Writer::create(to, reader.header(), {.force = true}));
    for (const capture::Record& stored : records_of(from)) {
        if (stored.kind != capture::RecordKind::simulation) {
            continue;
        }
        record::SimulationRecord decoded = must(record::decode_simulation(stored.bytes, record::files_only));
        if (auto* step = std::get_if<record::Step>(&decoded)) {
            if (edit) {
                edit(*step);
            }
            writer.simulation(stored.time, step->tick, encode(*step));
        } else {
            writer.simulation(stored.time, reader.summary().first_tick, stored.bytes);
        }
    }
    must(writer.finish());
}

} // namespace skerry::test
