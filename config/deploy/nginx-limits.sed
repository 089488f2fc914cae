# Debian's nginx allows a worker 768 connections, and each player's socket takes two. The limit is
# outside the block that nginx.conf goes in, so raise it with:
#   sed -i -E -f nginx-limits.sed /etc/nginx/nginx.conf
/^\s*worker_rlimit_nofile\s/d
s/^(\s*worker_connections\s+)[0-9]{1,4};/\116384;/
s/^events\b/worker_rlimit_nofile 65536;\n&/
