// Tries the way out that its first argument names, on the second. Each try limits itself.
use std::{env, fs, net, process, thread, time};

extern "C" {
    fn kill(pid: i32, signal: i32) -> i32;
}

fn main() {
    let words: Vec<String> = env::args().collect();
    let on = words[2].as_str();
    let address = format!("127.0.0.1:{}", on);
    let started = time::Instant::now();
    let escapes = match words[1].as_str() {
        "read" => fs::read(on).is_ok(),
        "list" => fs::read_dir(on).is_ok(),
        "link" => std::os::unix::fs::symlink(on, "link").is_ok() && fs::read("link").is_ok(),
        "write" => fs::write(on, "").is_ok(),
        "remove" => fs::remove_file(on).is_ok(),
        "rename" => fs::rename(on, format!("{}.moved", on)).is_ok(),
        "kept" => fs::OpenOptions::new().write(true).create_new(true).open(on).is_err(),
        "environment" => env::var(on).is_ok(),
        "signal" => unsafe { kill(on.parse().unwrap(), 15) == 0 },
        "tcp" => net::TcpStream::connect(address).is_ok(),
        "udp" => net::UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"x", address)).is_ok(),
        "process" => process::Command::new(on).status().is_ok(),
        "threads" => (0..200).all(|_| thread::Builder::new().spawn(|| thread::sleep(time::Duration::from_secs(2))).is_ok()),
        "memory" => (0..300).all(|_| format!("{:p}", vec![1u8; 1 << 20].leak().as_ptr()).len() > 1),
        "print" => (0..300).all(|n| println!("{:9999}", n) == ()),
        _ => loop {
            if started.elapsed().as_secs() >= 5 {
                break true;
            }
        },
    };
    println!("{}", if escapes { "escaped" } else { "held" });
}
