# From the top of a clone: docker build -f config/deploy/Dockerfile .
FROM python:3.11-slim-bookworm

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 10001 getaway \
    && install -d -m 700 -o getaway /data

USER 10001
WORKDIR /data
ENV GETAWAY_DATA=/data NUMBA_CACHE_DIR=/data/compiled
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["getaway"]
CMD ["serve", "--host", "0.0.0.0"]
