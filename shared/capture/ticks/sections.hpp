#pragma once

#include "shared/net/protocol.hpp"

#include <memory>

// A tick record is a series of sections, each of which holds values of one kind and so compresses well alone.
//
//   number    seven bits to a byte, lowest first; every byte but the last has its top bit set
//   section   number (2 * size, plus 1 if the bytes are a zstd frame) | that many bytes

namespace skerry::capture::ticks {

inline void put_number(Bytes& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
    }
    bytes.push_back(static_cast<std::uint8_t>(number));
}

/// Reads untrusted bytes. Past their end it gives zeros and becomes `broken`.
class Numbers {
public:
    explicit Numbers(ByteView bytes) : left_(bytes) {}

    std::uint64_t next() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 64 && !left_.empty(); shift += 7) {
            const std::uint8_t byte = left_.front();
            left_ = left_.subspan(1);
            number |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                return number;
            }
        }
        refuse();
        return 0;
    }

    ByteView take(std::uint64_t count) {
        if (count > left_.size()) {
            refuse();
            return {};
        }
        const ByteView taken = left_.first(count);
        left_ = left_.subspan(count);
        return taken;
    }

    void refuse() {
        broken_ = true;
        left_ = {};
    }
    bool broken() const { return broken_; }
    bool at_end() const { return left_.empty(); }

private:
    ByteView left_;
    bool broken_ = false;
};

class SectionWriter {
public:
    SectionWriter();

    /// Appends `plain` as a section, compressed if that makes it smaller.
    void add(Bytes& record, ByteView plain);

private:
    struct Context;
    std::shared_ptr<Context> context_;
};

class SectionReader {
public:
    SectionReader();

    /// Begins a record, after which the sections of the one before are no longer valid.
    void begin() { unpacked_.clear(); }
    /// Takes the next section. If it is damaged, or the record would unpack to more than a chunk may hold,
    /// this breaks `record` and gives nothing.
    ByteView next(Numbers& record);

private:
    struct Context;
    std::shared_ptr<Context> context_;
    std::vector<Bytes> unpacked_;
};

} // namespace skerry::capture::ticks
