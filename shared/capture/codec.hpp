#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/errors.hpp"

// These functions convert a capture's header, summary and index to and from proto/capture.fbs.

namespace skerry::capture {

/// Says where a keyframe's two chunks begin in the file.
struct Keyframe {
    Time time{};
    std::uint64_t catalogue = 0;
    std::uint64_t state = 0;
};

struct Index {
    Summary summary;
    std::vector<Keyframe> keyframes; ///< In order of time.
};

Bytes encode(const Header& header);
Bytes encode(const Summary& summary);
Bytes encode(const Index& index);

/// These decode untrusted bytes. Text comes out plain.
Result<Header> decode_header(ByteView bytes);
Result<Summary> decode_summary(ByteView bytes);
Result<Index> decode_index(ByteView bytes);

} // namespace skerry::capture
