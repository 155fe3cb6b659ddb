#include "server/pcap_import/packet_file.hpp"
#include "shared/core/random.hpp"
#include "tests/e2e/importing.hpp"
#include "tests/harness/packet_files.hpp"

#include <doctest/doctest.h>

#include <algorithm>

// Tests the kinds of file that Wireshark's tools make, by repacking one stored set of packets.

namespace skerry::test {
namespace {

std::string stored_file(std::string_view extension) {
    return read_file(source_dir() / ("tests/e2e/protocol-1" + std::string(extension)));
}

std::vector<Packet> packets_in(const std::string& file) {
    std::vector<Packet> found;
    const Bytes bytes(file.begin(), file.end());
    std::ignore = pcap_import::read_datagrams(
        ByteView(bytes), [&](pcap_import::Timestamp /*time*/, const pcap_import::Datagram& datagram) {
            found.push_back(
                {datagram.from.port, datagram.to.port, {datagram.payload.begin(), datagram.payload.end()}});
        });
    return found;
}

/// Lays out one section of a pcapng file.
class Section {
public:
    explicit Section(bool big_endian = false) : big_endian_(big_endian) {
        add_block(0x0a0d0d0a, number(0x1a2b3c4d, 4) + number(1, 2) + number(0, 2) + number(UINT64_MAX, 8));
    }

    /// Its times are in units of 10 to the power of minus `digits` seconds.
    void add_interface(Frames frames, int digits) {
        interfaces_.emplace_back(frames, digits);
        add_block(1, number(static_cast<std::uint64_t>(frames), 2) + number(0, 2) +
                         number(65535 + interfaces_.size(), 4) + number(9, 2) + number(1, 2) +
                         number(digits, 1));
    }

    void add_packet(std::size_t interface, std::uint64_t millisecond, const Packet& packet) {
        constexpr std::size_t pcap_heads = 24 + 16;
        const auto [frames, digits] = interfaces_.at(interface);
        const std::string frame = pcap_of({packet}, frames).substr(pcap_heads);
        std::uint64_t time = 1'700'000'000'000 + millisecond;
        for (int digit = 3; digit < digits; ++digit) {
            time *= 10;
        }
        add_block(6, number(interface, 4) + number(time >> 32U, 4) + number(time, 4) +
                         number(frame.size(), 4) + number(frame.size(), 4) + frame);
    }

    std::string bytes;

private:
    std::string number(std::uint64_t value, std::size_t size) const {
        std::string text;
        for (std::size_t i = 0; i < size; ++i) {
            text += static_cast<char>(value >> (8 * (big_endian_ ? size - 1 - i : i)));
        }
        return text;
    }

    void add_block(std::uint32_t type, std::string body) {
        body.resize((body.size() + 3) / 4 * 4);
        bytes += number(type, 4) + number(body.size() + 12, 4) + body + number(body.size() + 12, 4);
    }

    bool big_endian_;
    std::vector<std::pair<Frames, int>> interfaces_;
};

std::string gzipped(const std::string& bytes) {
    const TempDir dir;
    write_file(dir / "plain", bytes);
    const Finished gzip = run({"/usr/bin/env", "gzip", "-c", dir / "plain"});
    REQUIRE(gzip.status == 0);
    return gzip.out;
}

struct StoredPackets {
    StoredPackets() {
        REQUIRE(import_from(dir, pcap, keys).status == 0);
        expected = messages_in(dir / "out.skcap");
    }

    void check_imports_alike(const std::string& file) const {
        const TempDir own;
        const Finished imported = import_from(own, file, keys);
        REQUIRE_MESSAGE(imported.status == 0, imported.err);
        CHECK(imported.err == "");
        CHECK((messages_in(own / "out.skcap") == expected));
    }

    /// Builds a file with each packet on two interfaces, and on a third whose frames cannot be read.
    std::string seen_twice(bool big_endian = false) const {
        Section section(big_endian);
        section.add_interface(Frames::radio, 6);
        section.add_interface(Frames::ethernet, 9);
        section.add_interface(Frames::cooked, 6);
        for (std::size_t i = 0; i < 3 * packets.size(); ++i) {
            section.add_packet(i % 3, i / 3, packets[i / 3]);
        }
        return section.bytes;
    }

    TempDir dir;
    std::string pcap = stored_file(".pcap");
    std::string keys = stored_file(".keys");
    std::vector<Packet> packets = packets_in(pcap);
    std::vector<std::vector<Bytes>> expected;
};

TEST_CASE_FIXTURE(StoredPackets, "a recording from several interfaces imports, with each datagram once") {
    check_imports_alike(seen_twice());
    check_imports_alike(seen_twice(true));
}

TEST_CASE_FIXTURE(StoredPackets,
                  "interfaces that were written one after the other are read in order of time") {
    Section section;
    section.add_interface(Frames::raw, 3);
    section.add_interface(Frames::cooked_2, 9);
    for (const std::size_t interface : {0, 1}) {
        for (std::size_t i = 0; i < packets.size(); ++i) {
            if ((packets[i].from == packets.front().from) == (interface == 1)) {
                section.add_packet(interface, i, packets[i]);
            }
        }
    }
    check_imports_alike(section.bytes);
}

TEST_CASE_FIXTURE(StoredPackets, "files that were joined end to end import as one") {
    Section first;
    Section second(true);
    first.add_interface(Frames::loopback, 6);
    second.add_interface(Frames::ethernet, 6);
    for (std::size_t i = 0; i < packets.size(); ++i) {
        (i < packets.size() / 2 ? first : second).add_packet(0, i, packets[i]);
    }
    check_imports_alike(first.bytes + second.bytes);
    check_imports_alike(gzipped(first.bytes) + gzipped(second.bytes));
}

TEST_CASE_FIXTURE(StoredPackets, "a gzipped recording imports, and as far as it goes if it is cut off") {
    for (const std::string& plain : {pcap, seen_twice()}) {
        const std::string file = gzipped(plain);
        check_imports_alike(file);
        const TempDir own;
        const Finished cut_off = import_from(own, file.substr(0, file.size() - 100), keys);
        CHECK(cut_off.status == 0);
        CHECK_MESSAGE(contains(cut_off.err, "its gzip data is cut off"), cut_off.err);
    }
}

TEST_CASE_FIXTURE(StoredPackets, "a compression that cannot be read is named") {
    const Finished refused = import_from(dir, "\x28\xb5\x2f\xfd and so on", keys);
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "compressed with zstd"));
}

TEST_CASE_FIXTURE(StoredPackets, "a damaged pcapng file never gives more packets than it had") {
    packets.resize(6);
    const std::string sound = seen_twice();
    Random random{1};
    for (int trial = 0; trial < 3000; ++trial) {
        std::string file =
            sound.substr(0, random.coin() ? sound.size() : 1 + random.below(std::ssize(sound)));
        file[random.below(std::ssize(file))] = static_cast<char>(random.next());
        REQUIRE(packets_in(file).size() <= 2 * packets.size() + 6);
    }
}

} // namespace
} // namespace skerry::test
