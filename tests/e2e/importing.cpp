#include "tests/e2e/importing.hpp"

#include "shared/capture/reader.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {

std::vector<std::vector<Bytes>> messages_in(const std::filesystem::path& capture) {
    Result<capture::Reader> reader = capture::Reader::open(capture);
    REQUIRE_MESSAGE(reader, reader.error().message);
    std::vector<std::vector<Bytes>> connections(1);
    while (const std::optional<capture::Record> record = *reader->next()) {
        if (record->kind == capture::RecordKind::reconnect) {
            connections.emplace_back();
        } else {
            connections.back().push_back(record->bytes);
        }
    }
    std::ranges::for_each(connections, std::ranges::sort);
    // A client that is still trying to get back has begun a connection with nothing in it.
    std::erase(connections, std::vector<Bytes>{});
    return connections;
}

Finished import_from(const TempDir& dir, const std::string& packets, const std::string& keys,
                     const std::vector<std::string>& more) {
    write_file(dir / "packets", packets);
    write_file(dir / "keys", keys);
    std::vector<std::string> command{program("skerry-lab"), "import",   dir / "packets",   "--keylog",
                                     dir / "keys",          "--output", dir / "out.skcap", "--force"};
    command.insert(command.end(), more.begin(), more.end());
    return run(command);
}

} // namespace skerry::test
