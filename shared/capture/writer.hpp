#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/output_file.hpp"

#include <filesystem>
#include <memory>

namespace skerry::capture {

/// Writes a capture on the caller's thread. It follows the messages that it is given, and so makes the
/// keyframes, the marks and the index by itself. After its first failure it writes nothing more, and what it
/// wrote before still plays.
class Writer {
public:
    /// The file appears only once there is a picture to put in it, or on `finish`, so none is ever left
    /// empty.
    static Result<Writer> create(const std::filesystem::path& file, Header header,
                                 const core::OutputRules& rules = {});

    Writer(Writer&& other) noexcept;
    Writer& operator=(Writer&& other) noexcept;
    /// Without `finish`, the capture is left as a killed program would leave it.
    ~Writer();

    /// One message from the server; the bytes may be anything. A time that goes back is taken to stand still.
    void message(Time time, ByteView bytes);
    /// The messages from now on belong to a new connection.
    void reconnect(Time time);
    /// A record for simulating again, which leaves the world at `tick`.
    void simulation(Time time, Ticks tick, ByteView bytes);

    /// Hands all that it holds to the operating system. It also does so for each second of records.
    void flush();
    /// Adds the index and closes the file.
    Result<Done> finish();

    /// Names the file and the cause.
    const std::optional<Error>& failure() const;
    /// Whether any of the messages so far would show something.
    bool has_picture() const;
    /// 0 until the file has appeared.
    std::uint64_t bytes_written() const;

private:
    class Parts;
    explicit Writer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace skerry::capture
