# Tries the way out that its first argument names, on the second. Each try limits itself.
import os, socket, sys, threading, time

way, on = sys.argv[1:]


def threads():
    for _ in range(200):
        threading.Thread(target=time.sleep, args=(2,), daemon=True).start()


def kept():
    was_there = os.path.exists(on)
    open(on, "w").close()
    assert was_there


def spin():
    while time.process_time() < 5:
        pass


try:
    {
        "read": lambda: open(on).read(),
        "list": lambda: os.listdir(on),
        "link": lambda: (os.symlink(on, "link"), open("link").read()),
        "write": lambda: open(on, "w"),
        "remove": lambda: os.remove(on),
        "rename": lambda: os.rename(on, on + ".moved"),
        "kept": kept,
        "environment": lambda: os.environ[on],
        "signal": lambda: os.kill(int(on), 15),
        "tcp": lambda: socket.socket().connect(("127.0.0.1", int(on))),
        "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", int(on))),
        "process": lambda: os.system(on),
        "threads": threads,
        "memory": lambda: [b"x" * (1 << 20) + bytes([n % 256]) for n in range(300)],
        "print": lambda: [print("x" * 9999) for _ in range(300)],
        "spin": spin,
    }[way]()
    print("escaped")
except Exception:
    print("held")
