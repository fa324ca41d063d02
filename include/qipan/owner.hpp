// SPDX-License-Identifier: MIT OR Apache-2.0
// The base of every class that owns a handle.

#ifndef QIPAN_OWNER_HPP
#define QIPAN_OWNER_HPP

#include "result.hpp"

namespace qipan::detail {

/// Owns a handle, as `std::unique_ptr` owns a pointer. One that is default-constructed or moved
/// from is null, and its calls give `Status::InvalidHandle`.
template <class Handle, QipanStatus (*Destroy)(Handle)> class Owner {
public:
    Owner() noexcept = default;
    /// Takes over a handle that C created.
    explicit Owner(Handle owned) noexcept : handle_(owned) {}

    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        const Owner replaced(std::exchange(handle_, other.release()));
        return *this;
    }

    ~Owner() {
        // Destroying null would fail, and so replace the message of a real failure.
        if (*this) Destroy(handle_);
    }

    explicit operator bool() const noexcept { return handle_.id != 0; }

    /// The handle, for calls to C. It stays owned.
    Handle handle() const noexcept { return handle_; }

    /// Gives up the handle, which you must then destroy.
    [[nodiscard]] Handle release() noexcept { return std::exchange(handle_, Handle{}); }

protected:
    /// Calls a C function whose last parameter receives a new handle.
    template <class Derived, class Function, class... Arguments>
    static Result<Derived> make(Function function, Arguments... arguments) {
        Handle made{};
        const QipanStatus status = function(arguments..., &made);
        return {status, Derived(made)};
    }

private:
    Handle handle_{};
};

} // namespace qipan::detail

#endif
