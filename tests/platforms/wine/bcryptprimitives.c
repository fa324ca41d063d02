// Rust's standard library imports one function from this system DLL, which Wine 8 lacks. This
// stand-in is for the test alone: Windows 10 has the real one.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
