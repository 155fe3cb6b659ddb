#include "tests/capture/capture_tools.hpp"

#include <algorithm>

namespace skerry::test {

capture::Reader open_capture(const Path& file) {
    return must(capture::Reader::open(file));
}

std::vector<Path> files_in(const Path& dir) {
    std::error_code absent;
    std::vector<Path> files(std::filesystem::directory_iterator(dir, absent), {});
    std::ranges::sort(files);
    return files;
}

std::vector<Path> captures_in(const Path& dir) {
    std::vector<Path> files = files_in(dir);
    std::erase_if(files, [](const Path& file) { return file.extension() != ".skcap"; });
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

capture::StateTracker follow(capture::Reader& reader, capture::Time until) {
    capture::StateTracker tracker;
    for (auto record = must(reader.next()); record && record->time <= until; record = must(reader.next())) {
        if (record->kind == capture::RecordKind::reconnect) {
            tracker = {};
        } else if (record->kind != capture::RecordKind::simulation) {
            must(tracker.receive(*record));
        }
    }
    return tracker;
}

std::map<Ticks, replica::State> states_of(const Path& file) {
    std::map<Ticks, replica::State> states;
    capture::StateTracker tracker;
    for (const capture::Record& record : records_of(file)) {
        if ((record.kind == capture::RecordKind::message || record.kind == capture::RecordKind::tick) &&
            std::holds_alternative<replica::Page>(must(tracker.receive(record)))) {
            states[tracker.state()->tick] = *tracker.state();
        }
    }
    return states;
}

std::vector<capture::Chunk> chunks_of(const Path& file) {
    capture::ChunkReader source = must(capture::ChunkReader::open(file));
    std::vector<capture::Chunk> chunks;
    while (const auto chunk =
               must(source.chunk_at(chunks.empty() ? capture::preamble_bytes : chunks.back().end()))) {
        chunks.push_back(*chunk);
    }
    return chunks;
}

std::string plain_bytes_of(const Path& file) {
    capture::ChunkReader source = must(capture::ChunkReader::open(file));
    std::string bytes;
    for (const capture::Chunk& chunk : chunks_of(file)) {
        const Bytes plain = must(source.plain(chunk));
        bytes.append(plain.begin(), plain.end());
    }
    return bytes;
}

Verification verify(const Path& file) {
    record::Resimulation replay = must(record::Resimulation::open(file));
    const Ticks first = replay.tick();
    while (replay.matches()) {
        if (!must(replay.step())) {
            return {replay.tick() - first};
        }
    }
    return {replay.tick() - first, replay.tick()};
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
